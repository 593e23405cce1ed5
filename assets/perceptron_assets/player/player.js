// Replays frames that Perceptron Lab drew. It computes nothing about the perceptron.
// Every string that goes into innerHTML was escaped by the exporter.
"use strict";

const STEP_MS = 800;
const BEAT_MS = 1350;
const SWIPE_PIXELS = 36;
const LEAST_IN_SIGHT = 0.25;

const part = (id) => document.getElementById(id);
const { pages, pictures } = JSON.parse(part("data").textContent);
const phone = matchMedia("(max-width: 800px)");
let number = 0; // of the page
let index = 0; // of the frame
let isAsking = false;
let isChecked = true; // or else a guess stands typed, and has not been marked
let isInSight = true;
let timer = null;

const page = () => pages[number];
const frame = () => (isAsking ? page().question.frame : page().frames[index]);

// Showing.

function write(element, text = "") {
  element.innerHTML = text;
  for (const formula of element.querySelectorAll("[data-picture]")) {
    formula.src = pictures[formula.dataset.picture];
  }
}

// The frames at which a step stops.
function stops() {
  const all = page().frames.map((each, at) => at);
  return all.filter((at) => part("byBeat").checked || !page().frames[at].isBeat);
}

// The frame of the page's next click. The exporter has listed them.
function nextClick() {
  return page().clicks.find((at) => at > index && stops().includes(at));
}

function show() {
  for (const id of ["title", "caption", "headline", "detail", "step", "position"]) {
    write(part(id), frame()[id]);
  }
  const size = Number(phone.matches); // each view has a picture for a wide screen, and for a phone
  frame().pictures.forEach((both, at) => {
    const picture = part("stage").children[at];
    picture.src = pictures[both[size]];
    picture.alt = frame().descriptions[at];
    picture.style.aspectRatio = page().views[at][size].join(" / ");
  });
  const places = stops();
  part("timeline").max = places.length - 1;
  part("timeline").value = places.findIndex((at) => at >= index);
  part("timeline").setAttribute("aria-valuetext", part("position").textContent);
  part("timeline").style.visibility = isAsking || page().hidesFuture ? "hidden" : "visible";
  part("play").textContent = part("play").dataset[timer ? "pause" : "play"];
  for (const id of ["back", "play", "forward"]) part(id).disabled = isAsking;
  part("next").disabled = number === pages.length - 1 && !isAsking && nextClick() === undefined;
  part("asking").hidden = !isAsking;
  part("note").textContent = isAsking ? "" : (page().note ?? "");
}

// A screen reader says this. A formula is read by its LaTeX.
function speak(...ids) {
  const texts = ids.map((id) => {
    const copy = part(id).cloneNode(true);
    for (const each of copy.querySelectorAll("img, br")) each.replaceWith(` ${each.alt ?? ""} `);
    return copy.textContent;
  });
  part("spoken").textContent = [...texts, frame().spoken].filter(Boolean).join(". ");
}

// Moving. Each move tells whether it got anywhere.

function go(to) {
  const before = index;
  clearTimeout(timer);
  timer = null;
  if (!isAsking) index = to ?? index;
  show();
  speak("position", "step");
  return index !== before;
}

function step(by) {
  return go(by > 0 ? stops().find((at) => at > index) : stops().findLast((at) => at < index));
}

function play() {
  timer = setTimeout(
    () => {
      index = stops().find((at) => at > index) ?? index;
      index < page().frames.length - 1 ? play() : go();
    },
    part("byBeat").checked ? BEAT_MS : STEP_MS,
  );
  show();
}

function toggle() {
  if (timer || isAsking || page().frames.length < 2) go();
  else {
    if (index === page().frames.length - 1) index = 0;
    play();
  }
  return true;
}

function turn(to) {
  if (to < 0 || to >= pages.length) return false;
  number = to;
  const { views, question, frames } = page();
  part("stage").replaceChildren(...views.map(([[width, height]]) => pictureFor(width, height)));
  part("pages").hidden = pages.length < 2;
  part("main").classList.toggle("of-a-lesson", pages.length > 1);
  part("number").textContent = part("number").dataset.words.replace("{number}", number + 1).replace("{count}", pages.length);
  part("previous").disabled = number === 0;
  part("run").hidden = !views.length;
  part("transport").hidden = frames.length < 2;
  part("beats").hidden = !frames.some((each) => each.isBeat);
  part("byBeat").checked = Boolean(page().byBeat);
  ask(question);
  index = page().clicks[0];
  go();
  part("main").scrollTop = 0;
  speak("number", "title", "caption", "prompt");
  return true;
}

function pictureFor(width, height) {
  const picture = Object.assign(new Image(), { draggable: false });
  picture.style.flex = `${width} 1 0`;
  // Low enough for the step's text and the controls to be in sight too.
  const words = (page().question ? 450 : 290) + (page().frames[0].caption ? 60 : 0);
  picture.style.maxWidth = `calc(clamp(340px, 100vh - ${words}px, 520px) * ${width / height})`;
  return picture;
}

// A clicker's forward key: mark the guess, reveal the answer, play the page's steps, turn the page.
function onward() {
  if (isAsking && !isChecked) check();
  else if (isAsking) reveal();
  else if (pages.length < 2) return step(1);
  else return nextClick() === undefined ? turn(number + 1) : go(nextClick());
  return true;
}

// The question.

function ask(question) {
  isAsking = Boolean(question);
  isChecked = true;
  part("question").hidden = !question;
  write(part("prompt"), question?.prompt);
  write(part("marking"));
  part("choices").replaceChildren(...(question?.choices ?? []).map(buttonFor));
  part("guess").hidden = part("check").hidden = !question?.marks;
  part("guess").value = "";
}

function buttonFor({ text, reason }) {
  const button = document.createElement("button");
  write(button, text);
  button.addEventListener("click", () => {
    write(button, `${text}&nbsp; ${reason}`);
    part("spoken").textContent = button.textContent;
  });
  return button;
}

function check() {
  isChecked = true;
  const guess = part("guess").value;
  if (guess.trim()) write(part("marking"), marked(guess, page().question.marks));
}

function reveal() {
  isAsking = false;
  part("guess").blur();
  for (const button of part("choices").children) button.click();
  write(part("marking"), page().question.answer);
  go(page().clicks[0]);
}

// Input.

const keys = {
  ArrowRight: () => step(1),
  ArrowLeft: () => step(-1),
  Home: () => go(0),
  End: () => go(page().frames.length - 1),
  " ": toggle,
  PageDown: onward,
  PageUp: () => (pages.length < 2 ? step(-1) : turn(number - 1)),
};

// A key that has nothing to do here is left to the page around the player.
document.addEventListener("keydown", (event) => {
  const isTyping = event.target === part("guess") && !event.key.startsWith("Page");
  const isPushing = event.key === " " && event.target.matches("button, [type=checkbox]");
  const isCommand = event.altKey || event.ctrlKey || event.metaKey;
  if (isTyping && event.key === "Enter" && !event.isComposing) check();
  if (!isInSight || isTyping || isPushing || isCommand) return;
  if (keys[event.key]?.()) event.preventDefault();
});
new IntersectionObserver((seen) => (isInSight = seen.at(-1).intersectionRatio >= LEAST_IN_SIGHT), {
  threshold: [0, LEAST_IN_SIGHT],
}).observe(document.body);

// On a small screen the first picture and the step's text may lie below the caption.
function bringStepIntoView() {
  const last = part("step").textContent ? part("step") : part("stage").firstChild;
  const beyond = last.getBoundingClientRect().bottom - part("main").getBoundingClientRect().bottom;
  if (beyond > 0) part("main").scrollTop += Math.ceil(beyond);
}

const clicks = {
  back: () => step(-1),
  forward: () => step(1),
  play: toggle,
  previous: () => turn(number - 1),
  next: onward,
  check,
  reveal,
};
for (const [id, act] of Object.entries(clicks)) part(id).addEventListener("click", act);
part("transport").addEventListener("click", bringStepIntoView);
part("timeline").addEventListener("input", () => go(stops()[part("timeline").value]));
part("guess").addEventListener("input", () => (isChecked = !part("guess").value.trim()));
part("byBeat").addEventListener("change", () => go(stops().find((at) => at >= index)));
phone.addEventListener("change", show);

// Dragging across a picture scrubs.
let held = null;
part("stage").addEventListener("pointerdown", (event) => (held = event.clientX));
for (const kind of ["pointerup", "pointercancel"]) document.addEventListener(kind, () => (held = null));
document.addEventListener("pointermove", (event) => {
  while (held !== null && Math.abs(event.clientX - held) >= SWIPE_PIXELS) {
    const by = Math.sign(event.clientX - held);
    held += by * SWIPE_PIXELS;
    step(by);
  }
});

// Without a font for them, all letters are drawn as the same empty box.
function lookAlike(letters) {
  const drawings = [...letters].map((letter) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 20, height: 20 });
    const pen = Object.assign(canvas.getContext("2d"), { font: "16px system-ui, sans-serif" });
    pen.fillText(letter, 0, 16);
    return canvas.toDataURL();
  });
  return drawings.length > 1 && new Set(drawings).size === 1;
}

part("noFont").hidden = !lookAlike(part("noFont").dataset.sample);
turn(0);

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
let answers = {}; // for each page: the choices that were picked, the last reply, and whether it is closed
let isChecked = true; // or else a guess stands typed, and has not been marked
let isInSight = true;
let timer = null;

const page = () => pages[number];
const answer = () => (answers[number] ??= { picked: [], boxes: [], reply: "", isClosed: false });
const isAsking = () => Boolean(page().question) && !answer().isClosed;
const isWaiting = () => isAsking() && !page().isSlider; // a slider may help to find the answer
const frame = () => (isWaiting() ? page().question.frame : page().frames[index]);
const boxes = () => [...part("boxes").querySelectorAll("input")];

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
  part("timeline").style.visibility = isWaiting() || page().hidesFuture ? "hidden" : "visible";
  part("play").textContent = part("play").dataset[timer ? "pause" : "play"];
  for (const id of ["back", "play", "forward"]) part(id).disabled = isWaiting();
  part("next").disabled = number === pages.length - 1 && !isAsking() && nextClick() === undefined;
  part("note").textContent = isWaiting() ? "" : (page().note ?? "");
  part("slider").value = index;
  write(part("sliderNote"), page().isSlider ? frame().caption : ""); // a phone shows the text far above
  showQuestion();
  remember();
}

function showQuestion() {
  const { question } = page();
  const { picked, reply, isClosed } = answer();
  part("asking").hidden = !(isAsking() && question.marks);
  part("reveal").hidden = !isAsking();
  const comment = isClosed ? (reply ? question.comment : question.answer) : "";
  write(part("marking"), [reply, comment].filter(Boolean).join("<br>"));
  question?.choices.forEach((choice, place) => {
    const button = part("choices").children[place];
    const reason = picked.includes(place) ? choice.ifPicked : isClosed && choice.isRight && choice.ifShown;
    write(button, [choice.text, reason].filter(Boolean).join("<br>"));
    button.className = reason ? (choice.isRight ? "right" : "wrong") : "";
  });
}

// Scrolls as little as it takes to show these elements. Where they do not all fit, the first wins.
function bringIntoView(...elements) {
  for (const element of elements.filter((each) => each?.offsetHeight).reverse()) {
    const scroller = [element.closest("section"), part("main")].find(canScroll);
    if (!scroller) continue;
    const [own, room] = [element, scroller].map((each) => each.getBoundingClientRect());
    scroller.scrollTop += Math.min(own.top - room.top, Math.max(0, Math.ceil(own.bottom - room.bottom)));
  }
}

function canScroll(element) {
  return getComputedStyle(element).overflowY === "auto" && element.scrollHeight > element.clientHeight;
}

// The history entry holds the place and the answers, so that they outlast a reload or Back.
function remember() {
  try {
    if (pages.length > 1) history.replaceState({ number, index, answers }, "");
  } catch {
    // A notebook's frame has no history of its own.
  }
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
  if (!isWaiting()) index = to ?? index;
  show();
  speak(...(page().isSlider ? ["caption"] : ["position", "step"]));
  if (index !== before) showWhatChanged(page().frames[before]);
  return index !== before;
}

function showWhatChanged(before) {
  const changed = [...part("stage").children].filter((each, at) => frame().pictures[at][0] !== before.pictures[at][0]);
  bringIntoView(...changed.slice(0, 1), part("step"), ...(page().isSlider ? [part("slider")] : []));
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
  if (timer || isWaiting() || page().isSlider || page().frames.length < 2) go();
  else {
    if (index === page().frames.length - 1) index = 0;
    play();
    bringIntoView(part("stage").firstChild, part("step"));
  }
  return true;
}

function turn(to, at) {
  if (to < 0 || to >= pages.length) return false;
  number = to;
  const { views, question, frames } = page();
  part("stage").replaceChildren(...views.map(([[width, height]]) => pictureFor(width, height)));
  part("pages").hidden = pages.length < 2;
  part("main").classList.toggle("of-a-lesson", pages.length > 1);
  part("number").textContent = part("number").dataset.words.replace("{number}", number + 1).replace("{count}", pages.length);
  part("previous").disabled = number === 0;
  part("run").hidden = !views.length;
  part("stage").classList.toggle("stacked", Boolean(page().isStacked));
  part("transport").hidden = frames.length < 2 || Boolean(page().isSlider);
  part("slider").hidden = !page().isSlider;
  part("slider").max = frames.length - 1;
  part("beats").hidden = !frames.some((each) => each.isBeat);
  part("byBeat").checked = Boolean(page().byBeat);
  ask(question);
  index = frames[at] ? at : page().clicks[0];
  go();
  for (const id of ["main", "words", "run"]) part(id).scrollTop = 0;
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
  if (isAsking() && !isChecked) check();
  else if (isAsking()) reveal();
  else if (pages.length < 2) return step(1);
  else return nextClick() === undefined ? turn(number + 1) : go(nextClick());
  return true;
}

// The question.

function ask(question) {
  const marks = question?.marks;
  isChecked = true;
  part("question").hidden = !question;
  write(part("prompt"), question?.prompt);
  part("choices").replaceChildren(...(question?.choices ?? []).map(buttonFor));
  part("boxes").replaceChildren(...(marks?.labels ?? []).map(boxFor));
  part("alternative").hidden = !marks?.alternative;
  part("alternative").textContent = marks?.alternative?.title ?? "";
}

function buttonFor(choice, place) {
  const button = document.createElement("button");
  button.addEventListener("click", () => pick(place));
  return button;
}

function boxFor(name, place) {
  const [label, words, box] = ["label", "span", "input"].map((tag) => document.createElement(tag));
  write(words, name);
  Object.assign(box, { autocomplete: "off", value: answer().boxes[place] ?? "" });
  box.addEventListener("input", noteTyping);
  box.addEventListener("paste", (event) => fillBoxes(event.clipboardData.getData("text")) && event.preventDefault());
  label.append(words, box);
  return label;
}

function noteTyping() {
  answer().boxes = boxes().map((box) => box.value);
  isChecked = !answer().boxes.join("").trim();
  remember();
}

function fillBoxes(text) {
  const numbers = spread(text, page().question.marks.names);
  numbers?.forEach((each, at) => (boxes()[at].value = each));
  noteTyping();
  return numbers;
}

// Enter moves to an empty box, and checks the answer once there is none.
function enter() {
  const [first, ...others] = boxes();
  if (others.every((box) => !box.value)) fillBoxes(first.value);
  const empty = boxes().find((box) => !box.value);
  empty ? empty.focus() : check();
}

function pick(place) {
  const choice = page().question?.choices[place];
  if (!choice) return false;
  answer().picked.push(place);
  choice.isRight ? close() : show();
  part("spoken").textContent = part("choices").children[place].textContent;
  bringIntoView(part("choices").children[place], part("marking"));
  return true;
}

function check() {
  isChecked = true;
  if (answer().boxes.join("").trim()) tell(marked(answer().boxes, page().question.marks));
}

function tell({ says, isRight }) {
  answer().reply = says;
  isRight ? close() : show();
  bringIntoView(part("marking"));
}

function close() {
  const wasWaiting = isWaiting();
  answer().isClosed = true;
  document.activeElement.blur();
  go(wasWaiting ? page().clicks[0] : index);
}

function reveal() {
  answer().reply = "";
  close();
  bringIntoView(part("choices").querySelector(".right"), part("marking"));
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
  const isTyping = boxes().includes(event.target) && !event.key.startsWith("Page");
  const isPushing = event.key === " " && event.target.matches("button, [type=checkbox]");
  const isCommand = event.altKey || event.ctrlKey || event.metaKey;
  if (isTyping && event.key === "Enter" && !event.isComposing) enter();
  if (!isInSight || isTyping || isPushing || isCommand) return;
  const letter = event.key.length === 1 ? "ABCDE".indexOf(event.key.toUpperCase()) : -1;
  if (letter >= 0 ? pick(letter) : keys[event.key]?.()) event.preventDefault();
  else if (/^[\d.(-]$/.test(event.key) && isAsking()) boxes().find((box) => !box.value)?.focus();
});
new IntersectionObserver((seen) => (isInSight = seen.at(-1).intersectionRatio >= LEAST_IN_SIGHT), {
  threshold: [0, LEAST_IN_SIGHT],
}).observe(document.body);

const clicks = {
  back: () => step(-1),
  forward: () => step(1),
  play: toggle,
  previous: () => turn(number - 1),
  next: onward,
  check,
  reveal,
  alternative: () => tell(page().question.marks.alternative),
};
for (const [id, act] of Object.entries(clicks)) part(id).addEventListener("click", act);
part("slider").addEventListener("input", () => go(Number(part("slider").value)));
part("timeline").addEventListener("input", () => go(stops()[part("timeline").value]));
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
const saved = pages.length > 1 && pages[history.state?.number] ? history.state : { number: 0, answers };
answers = saved.answers;
turn(saved.number, saved.index);

// Replays frames that Perceptron Lab drew. It computes nothing about the perceptron.
// Every string that goes into innerHTML was escaped by the exporter.
"use strict";

const STEP_MS = 800;
const BEAT_MS = 450;
const SWIPE_PIXELS = 36;

const part = (id) => document.getElementById(id);
const { pages, pictures } = JSON.parse(part("data").textContent);
let number = 0; // of the page
let index = 0; // of the frame
let isAsking = false;
let timer = null;

const page = () => pages[number];

// The frames at which a step stops.
function stops() {
  const all = page().frames.map((frame, at) => at);
  return all.filter((at) => part("byBeat").checked || !page().frames[at].isBeat);
}

function show() {
  const frame = isAsking ? page().question.frame : page().frames[index];
  for (const id of ["caption", "headline", "detail", "step", "position"]) {
    part(id).innerHTML = frame[id] ?? "";
  }
  frame.pictures.forEach((picture, at) => (part("stage").children[at].src = pictures[picture]));
  const places = stops();
  part("timeline").max = places.length - 1;
  part("timeline").value = places.findIndex((at) => at >= index);
  part("timeline").setAttribute("aria-valuetext", part("position").textContent);
  part("timeline").style.visibility = isAsking || page().hidesFuture ? "hidden" : "visible";
  part("play").textContent = timer ? "Pause" : "Play";
  for (const id of ["back", "play", "forward"]) part(id).disabled = isAsking;
  part("asking").hidden = !isAsking;
  part("note").textContent = isAsking ? "" : (page().note ?? "");
}

function go(to) {
  clearTimeout(timer);
  timer = null;
  if (!isAsking) index = to ?? index;
  show();
}

function step(by) {
  go(by > 0 ? stops().find((at) => at > index) : stops().filter((at) => at < index).pop());
}

function play() {
  const wait = page().frames[index].isBeat ? BEAT_MS : STEP_MS;
  timer = setTimeout(() => {
    index += 1;
    index < page().frames.length - 1 ? play() : go();
  }, part("byBeat").checked ? 3 * wait : wait);
  show();
}

function toggle() {
  if (timer || isAsking || page().frames.length < 2) return go();
  if (index === page().frames.length - 1) index = 0;
  play();
}

function turn(to) {
  number = Math.max(0, Math.min(pages.length - 1, to));
  const { views, question, frames } = page();
  part("stage").replaceChildren(
    ...views.map(([title, width, height]) => {
      const picture = Object.assign(new Image(), { alt: title, draggable: false });
      picture.style.flex = `${width} 1 0`;
      picture.style.aspectRatio = `${width} / ${height}`;
      // Low enough for the step's text and the controls to be in sight too.
      const words = (question ? 450 : 290) + (frames[0].caption ? 60 : 0);
      picture.style.maxWidth = `calc(clamp(280px, 100vh - ${words}px, 520px) * ${width / height})`;
      return picture;
    }),
  );
  part("pages").hidden = pages.length < 2;
  part("number").textContent = `${number + 1} of ${pages.length}`;
  part("previous").disabled = number === 0;
  part("next").disabled = number === pages.length - 1;
  part("run").hidden = !views.length;
  part("beats").hidden = !frames.some((frame) => frame.isBeat);
  part("byBeat").checked = Boolean(page().byBeat);
  part("question").hidden = !question;
  part("prompt").innerHTML = question?.prompt ?? "";
  part("guess").hidden = part("check").hidden = !question?.marks;
  part("guess").value = part("marking").innerHTML = "";
  isAsking = Boolean(question);
  index = page().start;
  go();
}

function check() {
  part("marking").innerHTML = marked(part("guess").value, page().question.marks);
}

function reveal() {
  isAsking = false;
  part("marking").innerHTML = page().question.answer;
  go(page().question.then);
}

// A clicker's forward key: reveal the answer, play the page's steps, turn the page.
function onward() {
  if (isAsking) reveal();
  else if (pages.length < 2 || index < page().until) step(1);
  else if (number < pages.length - 1) turn(number + 1);
}

const keys = {
  ArrowRight: () => step(1),
  ArrowLeft: () => step(-1),
  Home: () => go(0),
  End: () => go(page().frames.length - 1),
  " ": toggle,
  PageDown: onward,
  PageUp: () => (pages.length < 2 ? step(-1) : turn(number - 1)),
};

document.addEventListener("keydown", (event) => {
  const isTyping = event.target === part("guess") && !event.key.startsWith("Page");
  const isPushing = event.key === " " && event.target.matches("button, [type=checkbox]");
  if (isTyping && event.key === "Enter") check();
  if (isTyping || isPushing || !keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});

const clicks = {
  back: () => step(-1),
  forward: () => step(1),
  play: toggle,
  previous: () => turn(number - 1),
  next: () => turn(number + 1),
  check,
  reveal,
};
for (const [id, act] of Object.entries(clicks)) part(id).addEventListener("click", act);
part("timeline").addEventListener("input", () => go(stops()[part("timeline").value]));
part("byBeat").addEventListener("change", show);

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

turn(0);

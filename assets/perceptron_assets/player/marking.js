// Marks the numbers in the boxes with the replies that the app has handed over.
// It reads them as questions/boxes.py does, and the tests hold the two equal.
"use strict";

const BLANK = "BLANK";
const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+|/\d+)?`;
const ITEM = new RegExp(String.raw`([a-zα-ω]+_?\d*)\s*[=:]\s*(${NUMBER})?|(${NUMBER})`, "gi");
const THOUSANDS = /^[1-9]\d{0,2}(,\d{3})+$/;
const TYPOGRAPHIC = { "−": "-", "–": "-", "‒": "-", "。": ".", "、": ",", "⁄": "/" };

function inAscii(text) {
  return text.normalize("NFKC").replace(/[^\x00-\x7f]/g, (letter) => TYPOGRAPHIC[letter] ?? letter);
}

function keyOf(name = "") {
  const key = inAscii(name).toLowerCase().replaceAll("_", "");
  return ["b", "bias"].includes(key) ? "w0" : key;
}

// Shares out a pasted vector among the boxes. Gives null unless it has a number for each.
function spread(pasted, names) {
  const keys = names.map(keyOf);
  const named = new Map();
  const others = [];
  for (const [, name, value, number] of inAscii(pasted).matchAll(ITEM)) {
    if (value && keys.includes(keyOf(name)) && !named.has(keyOf(name))) named.set(keyOf(name), value);
    else if (value || number) others.push(value || number);
  }
  if (named.size + others.length !== names.length) return null;
  return keys.map((key) => named.get(key) ?? others.shift());
}

// The one number in a box, as text. There, a comma is a decimal mark or separates thousands.
function wordIn(box) {
  const text = inAscii(box).trim();
  const plain = THOUSANDS.test(text) ? text.replaceAll(",", "") : text.replace(/^([+-]?\d+),(\d+)$/, "$1.$2");
  return spread(plain, [""])?.[0];
}

function valueOf(word = "") {
  const [above, below = 1] = word.split("/");
  const isDate = /^[-+]?0\d+\//.test(word);
  return word && !isDate ? above / below : NaN;
}

// Gives the reply: what it says, and whether the guess is right, wrong or unreadable (null).
function marked(boxes, marks) {
  const isInOneBox = boxes.slice(1).every((text) => !text.trim());
  const words = ((isInOneBox && spread(boxes[0], marks.names)) || boxes).map(wordIn);
  const numbers = words.map(valueOf);
  if (!numbers.every(Number.isFinite)) return marks.unreadable;
  if (marks.ranges.length) return markedWhole(numbers[0], marks);
  const allowed = tolerances(words, numbers, marks.leeway);
  const fits = (known) => known.numbers.every((each, at) => Math.abs(each - numbers[at]) <= allowed[at]);
  return marks.known.find(fits) ?? marks.otherwise;
}

function markedWhole(number, { known, ranges, notWhole }) {
  if (!Number.isInteger(number) || number < 0) return notWhole;
  const reply = known.find((each) => each.numbers[0] === number) ?? ranges.find(({ end }) => number <= end);
  return { ...reply, says: reply.says.replace(BLANK, number.toLocaleString("en")) };
}

// Each number may be off by half a unit in its last place, if it has been rounded.
function tolerances(words, numbers, leeway) {
  const texts = words.map((word, at) => asTyped(word, numbers[at]));
  const places = texts.map(decimalPlaces);
  const digits = texts.map(significantDigits);
  const halfUnit = (count) => 0.5 * 10 ** -count;
  const isRounded = Math.max(...places) > 0 && Math.max(...digits) > 1;
  const ofShort = isRounded ? halfUnit(Math.max(...places)) : 0;
  const largest = Math.max(...numbers.map(Math.abs));
  return texts.map((text, at) => {
    const noise = leeway.of_itself * Math.abs(numbers[at]) + leeway.of_largest * largest;
    if (text.includes("/")) return noise;
    return noise + (digits[at] >= leeway.digits ? halfUnit(places[at]) : ofShort);
  });
}

// A plain decimal or fraction stays as it is, since 0.30 says more than 0.3.
function asTyped(word, number) {
  return /^[+-]?\d+[./]\d+$/.test(word) ? word : String(number);
}

function decimalPlaces(text) {
  const [digits, power = 0] = text.split("e");
  return Math.max(0, (digits.split(".")[1] ?? "").length - power);
}

function significantDigits(text) {
  if (text.includes("/")) return 0;
  const digits = text.split("e")[0].replace(/\D/g, "").replace(/^0+/, "");
  return Math.max(1, text.includes(".") ? digits.length : digits.replace(/0+$/, "").length);
}

// Marks a guess with what the app's grader has handed over: its answers, their words and its leeway.
// It reads typed weights as the grader does, and the tests hold the two equal.
"use strict";

const BLANK = "BLANK";
const NAMED = /(?<![\p{L}\d_])((?:weights?|w|bias|b|theta|θ)_?[\dt]*)\s*[=:]/giu;
const DECORATION = /(?<=[)\]])(?:\^?T|ᵀ|'|\.T)|(?:np\.)?array(?=\()|[$*{}\\]|(?<=[)\]])\.\s*$/g;
const THOUSANDS = /^[1-9]\d{0,2}(,\d{3})+$/;
const DIGITS_OF_A_DIFFERENCE = 10;
const QUOTED_LETTERS = 60;

function marked(guess, marks) {
  if (marks.always) return marks.always;
  return marks.withBias ? markedWeights(guess, marks) : markedNumber(guess, marks);
}

// The guess is the student's own text, so it goes in escaped.
function filledIn(reply, text) {
  const holder = document.createElement("span");
  holder.textContent = text.slice(0, QUOTED_LETTERS);
  return reply.replace(BLANK, () => holder.innerHTML);
}

function markedNumber(guess, { guesses, ranges, limits, unreadable, names }) {
  const word = guess.trim().toLowerCase();
  if (Object.hasOwn(guesses, word)) return guesses[word];
  const typed = names ? names.reduce((left, name) => left.replaceAll(name, ""), guess.toLowerCase()) : guess;
  const text = inAscii(typed).trim();
  const number = numberIn(THOUSANDS.test(text) ? text.replaceAll(",", "") : text);
  const [least, most] = limits;
  if (!Number.isInteger(number) || number < least || number > most) return filledIn(unreadable, typed);
  const [, reply] = ranges.find(([end]) => number <= end);
  return guesses[number] ?? filledIn(reply, number.toLocaleString("en"));
}

function markedWeights(guess, { withBias, withoutBias, biasIsLast, biasFactors, leeway, ...replies }) {
  const count = withBias.before.length;
  const { words: typed, names } = wordsIn(guess);
  const unreadable = typed.find((word) => Number.isNaN(numberIn(word)));
  if (unreadable !== undefined) return filledIn(replies.unreadable, unreadable);
  if (![count, count - 1].includes(typed.length)) return replies.wrongCount;

  const { words, bias } = inOrder(typed, names, count, biasIsLast);
  const factor = (at) => (bias && at === (biasIsLast ? count - 1 : 0) ? biasFactors[bias] : 1);
  const numbers = words.map(numberIn);
  const { before, vectors } = numbers.length === count ? withBias : withoutBias;
  const allowed = tolerances(words, numbers, leeway);
  const found = vectors.find(({ weights }) =>
    weights.every((weight, at) => Math.abs(factor(at) * weight - numbers[at]) <= allowed[at]),
  );
  const differences = numbers.map((number, at) => number - factor(at) * before[at]);
  const added = differences.map((each) => Number(each.toPrecision(DIGITS_OF_A_DIFFERENCE)));
  return (found?.says ?? replies.otherwise).replace(BLANK, vectorText(added));
}

function wordsIn(guess) {
  const dressed = inAscii(guess).replace(/[₀-₉]/g, (digit) => digit.normalize("NFKC"));
  const text = dressed.replace(DECORATION, "").replace(DECORATION, "");
  const names = [...text.matchAll(NAMED)].map(([, name]) => name.toLowerCase());
  const unnamed = text.replace(NAMED, " ");
  const spaced = names.length < 2 ? withSpacesAlone(unnamed) : unnamed;
  const bare = spaced.replace(/[()[\]]/g, " ").replace(/^[ ,;]+|[ ,;]+$/g, "");
  return { words: withDecimalPoints(bare).split(/[\s,;]+/), names };
}

// Where only spaces can be parting the numbers, a comma is a decimal mark.
function withSpacesAlone(text) {
  const words = text.replace(/^[ ()[\]]+|[ ()[\]]+$/g, "").split(/\s+/);
  const areNumbers = words.every((word) => /^[^,;()[\]]+(,\d+)?$/.test(word));
  return areNumbers && words.length > 1 ? text.replaceAll(",", ".") : text;
}

// So it is where semicolons plainly part them.
function withDecimalPoints(text) {
  const parts = text.split(";").map((each) => each.trim());
  const areNumbers = parts.every((each) => /^[^\s,]+(,\d+)?$/.test(each));
  const isPlain = parts.length > 2 || (parts.length === 2 && text.split(",").length === 3);
  return areNumbers && isPlain ? text.replaceAll(",", ".") : text;
}

// This gives b, or w with its number if it has one.
function usualName(name) {
  return name.startsWith("b") ? "b" : `w${name.replace(/\D/g, "")}`;
}

function nameOfEach(names, count) {
  const usual = names.map(usualName);
  if (usual.length === 2 && usual.includes("w") && (usual.includes("b") || usual.includes("w0"))) {
    const others = Array.from({ length: count - 1 }, (unused, at) => `w${at + 1}`);
    return usual[0] === "w" ? [...others, usual[1]] : [usual[0], ...others];
  }
  return usual.length === count && !usual.includes("w") ? usual : [];
}

// Names say which weight is which, however they were listed. This also gives the bias's name.
function inOrder(words, typedNames, count, biasIsLast) {
  const names = nameOfEach(typedNames, words.length);
  const places = names.map((name) => Number(name.slice(1)));
  const order = places.map((place, at) => at).sort((one, other) => places[one] - places[other]);
  const first = count - words.length;
  if (!names.length || order.some((at, rank) => places[at] !== first + rank)) return { words };
  const bias = first === 0 ? names[order[0]] : undefined;
  if (bias && biasIsLast) order.push(order.shift());
  return { words: order.map((at) => words[at]), bias };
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
  if (/^[+-]?\d+[./]\d+$/.test(word)) return word;
  const denominator = denominatorOf(number);
  return denominator ? `${Math.round(number * denominator)}/${denominator}` : String(number);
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

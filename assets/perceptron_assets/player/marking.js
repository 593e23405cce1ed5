// Marks a guess with what the app's grader has handed over: its answers, their words and its leeway.
// It reads typed weights as the grader does, and the tests hold the two equal.
"use strict";

const NAMED = /(?<![a-z\d_])((?:w|bias|b|theta|θ)_?[\dt]*)\s*=/g;
const RANK_OF_THE_BIAS = -1;

function marked(guess, marks) {
  const text = guess.normalize("NFKC").toLowerCase().replace(/[−–]/g, "-").replaceAll("⁄", "/").trim();
  return marks.vectors ? markedWeights(text, marks) : markedWord(text, marks);
}

function markedWord(text, { guesses, otherwise }) {
  const word = text.replace("row", "").replace(/(?<=\d),(?=\d{3})/g, "").trim();
  const key = word && !Number.isNaN(numberIn(word)) ? String(numberIn(word)) : word;
  if (Object.hasOwn(guesses, key)) return guesses[key];
  const takesAnything = !Object.keys(guesses).length;
  return takesAnything || /^\d+$/.test(key) ? otherwise : "Type one number.";
}

function markedWeights(text, { vectors, withoutBias, biasIsLast, leeway, otherwise }) {
  const count = vectors[0].weights.length;
  const words = inOrder(text, count, biasIsLast);
  const numbers = words.map(numberIn);
  if (![count, count - 1].includes(numbers.length) || numbers.some(Number.isNaN)) {
    return `Type ${count} numbers.`;
  }
  const allowed = tolerances(words, numbers, leeway);
  const found = (numbers.length === count ? vectors : withoutBias).find(({ weights }) =>
    weights.every((weight, at) => Math.abs(weight - numbers[at]) <= allowed[at]),
  );
  return found?.says ?? otherwise;
}

function numberIn(word) {
  const [above, below = 1] = word.split("/");
  return above / below;
}

// Names such as b or w2 say which weight is which, however they were listed.
function inOrder(text, count, biasIsLast) {
  const bare = text.replace(NAMED, " ").replace(/[()[\]]/g, " ").replace(/^[ ,;]+|[ ,;]+$/g, "");
  const words = withDecimalPoints(bare).split(/[\s,;]+/).filter(Boolean);
  let ranks = [...text.matchAll(NAMED)].map(([, name]) => rankOf(name));
  if (ranks.length === 2 && ranks.includes(RANK_OF_THE_BIAS)) {
    const others = words.slice(1).map((word, at) => at + 1);
    ranks = ranks[0] === RANK_OF_THE_BIAS ? [RANK_OF_THE_BIAS, ...others] : [...others, RANK_OF_THE_BIAS];
  }
  if (ranks.includes(null) || new Set(ranks).size !== words.length) return words;
  const order = words.map((word, at) => at).sort((one, other) => ranks[one] - ranks[other]);
  const hasBias = words.length === count && Math.min(...ranks) <= 0;
  if (hasBias && biasIsLast) order.push(order.shift());
  return order.map((at) => words[at]);
}

// Where semicolons plainly part the numbers, a comma is a decimal mark.
function withDecimalPoints(text) {
  const parts = text.split(";").map((each) => each.trim());
  const areNumbers = parts.every((each) => /^[^\s,]+(,\d+)?$/.test(each));
  const isPlain = parts.length > 2 || (parts.length === 2 && text.split(",").length === 3);
  return areNumbers && isPlain ? text.replaceAll(",", ".") : text;
}

function rankOf(name) {
  if (name === "b" || name === "bias") return RANK_OF_THE_BIAS;
  const digits = name.replace(/\D/g, "");
  return digits ? Number(digits) : null;
}

// Each number may be off by half a unit in its last place, if it has been rounded.
function tolerances(words, numbers, leeway) {
  const texts = words.map((word, at) => (/^[+-]?\d+[./]\d+$/.test(word) ? word : String(numbers[at])));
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

function decimalPlaces(text) {
  const [digits, power = 0] = text.split("e");
  return Math.max(0, (digits.split(".")[1] ?? "").length - power);
}

function significantDigits(text) {
  if (text.includes("/")) return 0;
  const digits = text.split("e")[0].replace(/\D/g, "").replace(/^0+/, "");
  return Math.max(1, text.includes(".") ? digits.length : digits.replace(/0+$/, "").length);
}

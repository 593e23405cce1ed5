// Reads and writes numbers as the app does. The tests hold the two equal.
"use strict";

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const FRACTION = /^([+-]?(?!0\d)\d{1,18}) ?\/ ?(-?[1-9]\d{0,17})$/;
const TYPOGRAPHIC = { "−": "-", "–": "-", "‒": "-", "。": ".", "、": ",", "⁄": "/", "\u3000": " ", "【": "[", "】": "]" };
const FULL_WIDTH_OFFSET = 0xfee0;
const SMALLEST_VALUE = 1e-50;
const LARGEST_VALUE = 1e50;
const HAND_DIGITS = 8;
const ROUNDED_DIGITS = 5;
const LARGEST_DENOMINATOR = 16;
const MOST_ENTRIES = 5;

function inAscii(text) {
  const whole = /^[+\-−–]?[¼-¾⅐-⅞]$/.test(text.trim()) ? text.normalize("NFKC") : text;
  return whole
    .replace(/[\uff01-\uff5e]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) - FULL_WIDTH_OFFSET))
    .replace(/[^\x00-\x7f]/g, (letter) => TYPOGRAPHIC[letter] ?? letter);
}

// Anything but a decimal or a fraction gives NaN.
function numberIn(word) {
  const text = inAscii(word).trim();
  const [, above, below] = FRACTION.exec(text) ?? [];
  const number = DECIMAL.test(text) ? Number(text) : above / below;
  const size = Math.abs(number);
  return size && !(SMALLEST_VALUE <= size && size <= LARGEST_VALUE) ? NaN : number;
}

// This is the denominator of a simple fraction that no short decimal equals, or else undefined.
function denominatorOf(number) {
  if (Number(number.toPrecision(HAND_DIGITS)) === number) return undefined;
  const denominators = Array.from({ length: LARGEST_DENOMINATOR }, (unused, at) => at + 1);
  return denominators.find((each) => Math.round(number * each) / each === number);
}

function numberText(number) {
  const short = Number(number.toPrecision(HAND_DIGITS));
  const isLarge = Math.abs(number) >= 10 ** (ROUNDED_DIGITS - 1);
  const rounded = isLarge ? Math.round(number) : Number(number.toPrecision(ROUNDED_DIGITS));
  return String(short === number ? short : rounded).replaceAll("-", "−");
}

function vectorText(numbers) {
  const entries = numbers.slice(0, MOST_ENTRIES).map(numberText);
  return `(${entries.join(", ")})`;
}

// Reading what a student typed, exactly: decimals, percentages and a/b.
// Whatever is read here is read as drill/marking/reading.py reads it. Anything else is refused.

class Unreadable extends Error {}

const LONGEST_ANSWER = 300;
const LONGEST_NUMBER = 100;
const UNDEFINED =
  /^(?:undefined|not defined|n\/?a|nan|0 ?\/ ?0|(?:cannot|can't|can not) be determined|undetermined)$/;
const DECIMAL = /^([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([-+]?\d{1,2}))?(%?)$/;
const FRACTION = /^(-?[\d.]+) ?\/ ?(-?[\d.]+)$/;
const THOUSANDS = /(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,])/g;
const SPACED_THOUSANDS = /(?<![\d.,])[1-9]\d{0,2}(?: \d{3})+(?![\d/])/g;
const SPELLINGS = [
  [/[÷⁄∕]/g, "/"],
  [/[−–—]/g, "-"],
  [/[≈~]/g, "="],
  [/\[/g, "("],
  [/\]/g, ")"],
  [/[€£]/g, "$"],
];

// A number is a ratio of BigInts whose bottom is positive. It need not be in lowest terms.
function ratio(top, bottom = 1n) {
  return bottom < 0n ? { top: -top, bottom: -bottom } : { top, bottom };
}

// The numbers of an answer, from the text of each of its boxes. Each is { value, places, digits,
// percent }, where `value` is null for "undefined", and `places` is null for a fraction.
function readBoxes(texts, style) {
  const [first, ...rest] = texts;
  const isEmpty = (text) => !text.trim();
  if (rest.length && rest.every(isEmpty) && !isEmpty(first) && !isOneNumber(first, style)) {
    return split(tidy(first), texts.length).map((cell) => readNumber(cell, style));
  }
  if (rest.length && texts.some(isEmpty)) throw new Unreadable("Fill in every box.");
  return texts.map((text) => readNumber(tidy(text), style));
}

function isOneNumber(text, style) {
  try {
    return Boolean(readNumber(tidy(text), style));
  } catch (error) {
    if (error instanceof Unreadable) return false;
    throw error;
  }
}

// The answer in plain small letters and signs, without a name before it or a full stop after it.
function tidy(answer) {
  if (answer.length > LONGEST_ANSWER) {
    throw new Unreadable(`That is longer than ${LONGEST_ANSWER} characters.`);
  }
  // Normalising would turn 10² into 102, and 1½ into 11/2.
  if (/\p{No}/u.test(answer)) throw cannotRead(answer);
  let text = answer.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
  if (!text) throw new Unreadable("The answer is empty.");
  for (const [signs, plain] of SPELLINGS) text = text.replace(signs, plain);
  return text.replace(/^(?:[a-z_ ]*=|[a-z_ ]*[a-z]:) ?/, "").replace(/(?<=[^.])\.$/, "");
}

// A whole point or table that was typed into its first box.
function split(answer, size) {
  const text = answer
    .replace(/^\( ?([^()]*?) ?\)$/, "$1")
    .replace(/ ?\/ ?| %|(?<= )- /g, (sign) => sign.trim());
  const separators = text.includes(";") ? [/ ?; ?/] : [/ ?, /, / ?, | /, /[ ,]+/];
  const cells = separators.map((separator) => text.split(separator)).find((c) => c.length === size);
  if (!cells || / [-+] |\+/.test(answer)) throw new Unreadable("Type one number in each box.");
  return cells;
}

function readNumber(text, style) {
  if (UNDEFINED.test(text)) return { value: null, places: null };
  if (style === "money" && /^\(\$?[\d,.]+\)$/.test(text)) {
    throw new Unreadable("Brackets are ambiguous. For a loss, write a minus sign: -300.");
  }
  if (style === "number" && /^-?[1-9]\d?,\d{3}$/.test(text)) {
    throw new Unreadable(
      `That comma is ambiguous. Write ${text.replace(",", ".")} or leave it out.`,
    );
  }
  let plain = text.replace(/\$ ?| (?=%)|(?<=^[-+]) /g, "");
  plain = plain.replace(SPACED_THOUSANDS, (digits) => digits.replaceAll(" ", ""));
  if ((style === "rate" || style === "score") && /^[1-9]\d{0,2}(?:,\d{3})+%?$/.test(plain)) {
    plain = plain.replaceAll(",", "."); // no rate runs to thousands
  }
  plain = plain.replace(THOUSANDS, (digits) => digits.replaceAll(",", "")).replaceAll(",", ".");
  if (plain.length > LONGEST_NUMBER) throw new Unreadable("That number has too many digits.");
  const typed = readDecimal(plain) ?? readFraction(plain);
  if (!typed) throw cannotRead(text);
  return typed;
}

function readDecimal(text) {
  const found = DECIMAL.exec(text);
  if (!found) return null;
  const [, sign, whole, decimals = "", power = "0", percent] = found;
  const places = decimals.length - Number(power) + (percent ? 2 : 0);
  const [units, scale] = [BigInt(sign + whole + decimals), 10n ** BigInt(Math.abs(places))];
  return {
    value: places < 0 ? ratio(units * scale) : ratio(units, scale),
    places,
    digits: (whole + decimals).replace(/^0+/, "").length,
    percent: Boolean(percent),
  };
}

function readFraction(text) {
  const [above, below] = (FRACTION.exec(text) ?? [])
    .slice(1)
    .map((side) => readDecimal(side)?.value);
  if (!above || !below) return null;
  if (!below.top) throw new Unreadable("That has no value: it divides by zero.");
  return { value: ratio(above.top * below.bottom, above.bottom * below.top), places: null };
}

function cannotRead(text) {
  const shown = text.length > 40 ? `${text.slice(0, 40)}…` : text;
  return new Unreadable(
    `“${shown}” cannot be read. Work it out, and type a number like 0.4321, 43.21% or 35/81.`,
  );
}

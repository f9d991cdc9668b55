// Looking an answer up in its part's rules. drill/problems/rules.py defines the tests and computes
// every value, verdict and piece of feedback; nothing here knows any family.

const PLACES = 4;

const magnitude = (whole) => (whole < 0n ? -whole : whole);
const minus = (a, b) => ratio(a.top * b.bottom - b.top * a.bottom, a.bottom * b.bottom);
const equal = (a, b) => minus(a, b).top === 0n;

// An exact half rounds away from zero.
function rounded({ top, bottom }, places) {
  const scale = 10n ** BigInt(places);
  const units = (2n * magnitude(top) * scale + bottom) / (2n * bottom);
  return ratio(top < 0n ? -units : units, scale);
}

// The fewest decimals that write the number exactly; null when that is more than `most`.
function placesNeeded({ top, bottom }, most) {
  for (let places = 0; places <= most; places++) {
    if ((top * 10n ** BigInt(places)) % bottom === 0n) return places;
  }
  return null;
}

// Four decimals, or enough for three significant digits.
function fewestPlaces({ top, bottom }) {
  const hasThreeDigits = (places) => magnitude(top) * 10n ** BigInt(places) >= 100n * bottom;
  return [0, 1, 2, 3].find(hasThreeDigits) ?? PLACES;
}

function isRounding(given, value, leastPlaces) {
  const places = placesNeeded(given, LONGEST_NUMBER);
  return places !== null && equal(given, rounded(value, Math.max(places, leastPlaces)));
}

const TESTS = {
  equals: (typed, value) => equal(typed.value, value),
  fits: (typed, value) =>
    equal(typed.value, value) || isRounding(typed.value, value, fewestPlaces(value)),
  rounds: (typed, value) =>
    typed.value.top !== 0n &&
    isRounding(typed.value, value, magnitude(value.top) < value.bottom ? 1 : 0),
  near(typed, value) {
    const gap = minus(typed.value, value);
    return magnitude(gap.top) * 10n ** BigInt(PLACES) <= gap.bottom;
  },
  percent: ({ value: { top, bottom }, percent }, value) =>
    !percent && TESTS.fits({ value: ratio(top, bottom * 100n) }, value),
  below: (typed, value) => minus(typed.value, value).top < 0n,
  above: (typed, value) => minus(typed.value, value).top > 0n,
};

function passes(typed, [name, value]) {
  const given = typed.value;
  if (name === "fractional") return given !== null && given.top % given.bottom !== 0n;
  if (given === null || value === null) return given === value;
  return TESTS[name](typed, ratio(...value.split("/").map(BigInt)));
}

function applies(rule, typed) {
  const passed = typed.map((cell, at) => rule.cells[at].some((test) => passes(cell, test)));
  return rule.any_cell ? passed.includes(true) : !passed.includes(false);
}

// The verdict on the text in a part's boxes: { status, feedback, mistakes, readAs }. `readAs` is
// empty when the answer could not be read. When `strict`, a nearly right answer is wrong.
function markBoxes(part, texts, strict) {
  let typed;
  try {
    typed = readBoxes(texts, part.style);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { status: "retry", feedback: error.message, mistakes: [], readAs: "" };
  }
  const numbers = typed.map(echo).join(", ");
  const readAs = part.kind === "point" ? `(${numbers})` : numbers;
  return {
    mistakes: [],
    ...decide(
      part.rules.filter((rule) => applies(rule, typed)),
      strict,
    ),
    readAs,
  };
}

function decide(rules, strict) {
  const [first] = rules;
  if (!first) return { status: "wrong", feedback: "That is not the answer." };
  const named = rules.filter((rule) => rule.mistake);
  if (first.mistake) {
    const feedback = named.map((rule) => rule.feedback).join(" Or: ");
    return { status: "wrong", feedback, mistakes: named.map((rule) => rule.mistake) };
  }
  if (strict && first.status === "retry") return { status: "wrong", feedback: first.final_feedback };
  return { status: first.status, feedback: first.feedback };
}

// A typed number as a decimal: with the places it was given, or a fraction's first four.
function echo({ value, places }) {
  if (value === null) return "undefined";
  const shown = Math.max(places ?? (value.top % value.bottom ? PLACES : 0), 0);
  const near = rounded(value, shown);
  const digits = String(magnitude(near.top)).padStart(shown + 1, "0");
  const decimal = shown ? `${digits.slice(0, -shown)}.${digits.slice(-shown)}` : digits;
  return `${equal(near, value) ? "" : "about "}${near.top < 0n ? "-" : ""}${decimal}`;
}

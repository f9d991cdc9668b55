// Choosing a problem, showing it, and keeping the score.

/**
 * @typedef {{ question: string, parts: Part[], working: string }} Problem
 * @typedef {object} Pool the versions of one family
 * @property {string} name
 * @property {string} title
 * @property {string} topic
 * @property {Element} source
 * @property {Set<number>} seen
 * @property {number} shown how many times
 * @property {number} last the version that was shown last
 * @property {Promise<Problem[]>} [problems]
 */

/** @param {string} id */
const byId = (id) => find(document, `#${id}`);

/** @type {<T>(items: T[]) => T} */
const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

/** @type {Pool[]} */
const pools = [...document.querySelectorAll("script[data-name]")].map((source) => {
  const { name = "", title = "", topic = "" } = /** @type {HTMLElement} */ (source).dataset;
  return { name, title, topic, source, seen: new Set(), shown: 0, last: 0 };
});
/**
 * The outcome of each part so far. A problem that comes up again is not scored again.
 * @type {Map<string, Outcome & { points: number }>}
 */
const outcomes = new Map();
/** @type {{ pool: Pool, address: string } | null} */
let onScreen = null;
let latest = 0;

/**
 * @param {Pool} pool
 * @returns {Promise<Problem[]>}
 */
async function unpack({ source }) {
  const bytes = Uint8Array.from(atob(source.textContent), (character) => character.charCodeAt(0));
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")),
  ).json();
}

// The pools that the menu has chosen. Its values are "all", "topic NAME" and "pool NAME".
function chosenPools() {
  const { value } = /** @type {HTMLSelectElement} */ (byId("menu"));
  return pools.filter(({ topic, name }) =>
    ["all", `topic ${topic}`, `pool ${name}`].includes(value),
  );
}

// One of the chosen pools that has been shown least, and not the present one if there is another.
function nextPool() {
  const chosen = chosenPools();
  const others = chosen.length > 1 ? chosen.filter((pool) => pool !== onScreen?.pool) : chosen;
  const least = Math.min(...others.map((pool) => pool.shown));
  return anyOf(others.filter((pool) => pool.shown === least));
}

/**
 * Show the problem with this number, from 1, or else an unseen one, or else each in turn.
 * @param {Pool} pool
 * @param {number} [asked]
 */
async function show(pool, asked = 0) {
  const turn = ++latest;
  const problems = await (pool.problems ??= unpack(pool));
  if (turn !== latest) return;
  const numbers = problems.map((_, at) => at + 1);
  const unseen = numbers.filter((number) => !pool.seen.has(number));
  const following = (pool.last % numbers.length) + 1;
  const number = numbers.includes(asked) ? asked : (anyOf(unseen) ?? following);
  const again = pool.seen.has(number);
  pool.seen.add(number);
  pool.last = number;
  pool.shown += 1;
  onScreen = { pool, address: `#${encodeURIComponent(pool.name)}/${number}` };
  byId("title").textContent = pool.title;
  byId("place").textContent =
    `Version ${number} of ${numbers.length}${again ? ", seen before" : ""}`;
  build(problems[number - 1], onScreen.address);
  byId("next").hidden = chosenPools().length === 1 && chosenPools()[0] === pool;
  byId("problem").hidden = false;
  location.replace(onScreen.address);
}

/**
 * @param {Problem} problem
 * @param {string} address
 */
function build(problem, address) {
  const [working, reveal] = [byId("working"), byId("reveal")];
  const open = () => parts.filter(({ form }) => !form.dataset.ended);
  const onEnd = () =>
    (reveal.textContent = open().length ? "Give up and show the working" : "Show the working");
  const parts = problem.parts.map((part) => {
    const key = `${address}/${part.id}`;
    const scored = !outcomes.has(key);
    /** @type {Recorder} */
    const record = (outcome) => {
      if (scored) outcomes.set(key, { ...outcome, points: part.points });
      showScore();
    };
    return buildPart(part, record, onEnd);
  });
  byId("question").replaceChildren(markup(problem.question));
  byId("parts").replaceChildren(...parts.map(({ form }) => form));
  byId("steps").replaceChildren();
  [working.hidden, reveal.hidden] = [true, false];
  onEnd();
  reveal.onclick = () => {
    for (const part of open()) part.giveUp();
    byId("steps").append(markup(problem.working));
    [working.hidden, reveal.hidden] = [false, true];
    byId("working-title").focus();
  };
}

function showScore() {
  const all = [...outcomes.values()];
  /** @param {Outcome["outcome"][]} kinds */
  const count = (...kinds) =>
    all.reduce((sum, { outcome, points }) => (kinds.includes(outcome) ? sum + points : sum), 0);
  /** @param {"ticked" | "rubricSize"} name */
  const total = (name) => all.reduce((sum, part) => sum + (part[name] ?? 0) * part.points, 0);
  const pieces = [`Score: ${count("first")} of ${count("first", "second", "missed")}`];
  if (count("second")) pieces.push(`${count("second")} more on a second try`);
  if (total("rubricSize"))
    pieces.push(`written points: ${total("ticked")} of ${total("rubricSize")}`);
  byId("score").textContent = pieces.join(" · ");
}

// The address names a problem, as in #precision-from-rates/7, or only its family.
function showAddressed() {
  const [name, number] = location.hash.slice(1).split("/");
  const pool = pools.find((each) => encodeURIComponent(each.name) === name);
  return pool ? show(pool, Number(number)) : show(nextPool());
}

/** @param {Pool} pool */
async function moveOn(pool) {
  await show(pool);
  byId("title").focus({ preventScroll: true });
  byId("problem").scrollIntoView();
}

// Arrow keys change a closed menu, so the focus has to stay in it.
byId("menu").onchange = () => show(nextPool());
byId("another").onclick = () => onScreen && moveOn(onScreen.pool);
byId("next").onclick = () => moveOn(nextPool());
addEventListener("hashchange", () => location.hash === onScreen?.address || showAddressed());
showScore();
showAddressed().then(() => byId("unsupported").remove());

// One part of the problem on screen: its boxes, options or rubric, its hints and its tries.

/**
 * Parts as drill/export/web.py writes them.
 * @typedef {{ id: string, label: string, points: number, ask: string, hints: string[] }} AnyPart
 * @typedef {AnyPart & { kind: "written", model: string, rubric: string[] }} WrittenPart
 * @typedef {AnyPart & { answer: string, calculations: Record<string, string> }} KeyedPart
 * @typedef {Omit<Verdict, "readAs"> & { letter: string, text: string }} Choice
 * @typedef {KeyedPart & { kind: "choice", options: Choice[] }} ChoicePart
 * @typedef {"count" | "number" | "point" | "table"} NumberKind
 * @typedef {KeyedPart & { kind: NumberKind, style: string, boxes: string[], rules: Rule[] }} NumberPart
 * @typedef {WrittenPart | ChoicePart | NumberPart} Part
 */

/**
 * @typedef {{ outcome?: "first" | "second" | "missed", ticked?: number, rubricSize?: number }} Outcome
 * @typedef {(outcome: Outcome) => void} Recorder
 * @typedef {(status: Status | "shown", ...content: Node[]) => void} Ender
 * @typedef {(strict: boolean) => Verdict} Marker
 */

const HEADINGS = { right: "Right", wrong: "Not right", retry: "Try again" };

/**
 * An element that page.html is known to have.
 * @param {ParentNode} parent
 * @param {string} selector
 */
function find(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/** @param {string} id */
function copyOf(id) {
  const template = /** @type {HTMLTemplateElement} */ (find(document, `#${id}`));
  return /** @type {HTMLElement} */ (find(template.content, "*").cloneNode(true));
}

/**
 * @param {string} className
 * @param {(Node | string)[]} content
 */
function paragraph(className, ...content) {
  const element = Object.assign(document.createElement("p"), { className });
  element.append(...content);
  return element;
}

/**
 * Only for HTML that drill wrote. What a student types, and plain text, go in as text nodes.
 * @param {string} html
 */
function markup(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

/**
 * A part's form, and `giveUp`, which ends it.
 * @param {Part} part
 * @param {Recorder} record is told each change in the part's outcome
 * @param {() => void} onEnd is called when no more can be answered
 */
function buildPart(part, record, onEnd) {
  const form = copyOf("part");
  const ask = find(form, ".asked");
  ask.id = `ask-${part.label}`;
  ask.append(markup(part.ask));
  form.setAttribute("aria-labelledby", ask.id);
  if (part.label)
    ask.prepend(Object.assign(document.createElement("b"), { textContent: `(${part.label}) ` }));

  const hints = [...part.hints];
  const button = find(form, ".hint");
  button.hidden = !hints.length;
  button.onclick = () => {
    const hint = hints.shift();
    if (hint) find(form, ".hints").append(paragraph("", markup(hint)));
    // The button stays, so that the keyboard does not lose its place.
    button.textContent = hints.length ? "Next hint" : "No more";
    button.setAttribute("aria-disabled", String(!hints.length));
    if (!hints.length) button.setAttribute("aria-label", "No more hints");
  };

  /** @type {Ender} */
  function end(status, ...content) {
    form.dataset.ended = status;
    for (const field of form.querySelectorAll(".entry input, .entry textarea"))
      field.toggleAttribute("disabled", true);
    find(form, ".controls").remove();
    find(form, ".feedback").replaceChildren();
    Object.assign(find(form, ".result"), { hidden: false, className: `result ${status}` }).append(
      ...content,
    );
    onEnd();
  }

  const { check, giveUp } =
    part.kind === "written"
      ? writtenPart(part, form, record, end)
      : markedPart(part, form, record, end);
  // The buttons go when a part ends. Its result takes the focus, so a screen reader reads it.
  /** @type {(action: () => void) => (event: Event) => void} */
  const thenFocus = (action) => (event) => {
    event.preventDefault();
    action();
    if (form.dataset.ended) find(form, ".result").focus();
  };
  form.onsubmit = thenFocus(check);
  find(form, ".give-up").onclick = thenFocus(giveUp);
  return { form, giveUp };
}

/**
 * @param {ChoicePart | NumberPart} part
 * @param {HTMLElement} form
 * @param {Recorder} record
 * @param {Ender} end
 */
function markedPart(part, form, record, end) {
  const markEntry = part.kind === "choice" ? addOptions(part, form) : addBoxes(part, form);
  // With two options, a second try could not miss.
  let triesLeft = part.kind === "choice" && part.options.length === 2 ? 1 : 2;
  let missed = false;
  let warned = false;
  /** @type {Verdict | null} */
  let last = null;
  const answer = () => paragraph("key", "The answer is ", markup(`<b>${part.answer}</b>`));

  function check() {
    let verdict = markEntry(warned);
    // The same answer again, as from a double tap, costs nothing.
    if (last && verdict.readAs === last.readAs && verdict.status !== "right") verdict = last;
    const { status, readAs } = verdict;
    const isNew = Boolean(readAs) && verdict !== last;
    if (isNew) last = verdict;
    if (status === "right") {
      record({ outcome: missed ? "second" : "first" });
      return end("right", ...explain(part, verdict));
    }
    if (isNew && status === "retry") warned = true;
    if (isNew && status === "wrong") {
      missed = true;
      record({ outcome: "missed" });
      if (--triesLeft === 0) return end("wrong", ...explain(part, verdict), answer());
    }
    const box = Object.assign(document.createElement("div"), { className: status });
    const next = status === "wrong" ? "You have one more try." : "That did not use a try.";
    box.append(...explain(part, verdict), paragraph("aside", next));
    find(form, ".feedback").replaceChildren(box);
    box.scrollIntoView({ block: "nearest" });
  }

  function giveUp() {
    record({ outcome: "missed" });
    if (last?.status === "wrong") end("wrong", ...explain(part, last), answer());
    else end("shown", answer());
  }

  return { check, giveUp };
}

/**
 * @param {ChoicePart | NumberPart} part
 * @param {Verdict} verdict
 */
function explain(part, { status, feedback, mistakes, readAs }) {
  const heading = paragraph("verdict", HEADINGS[status]);
  if (readAs && part.kind !== "choice") {
    heading.append(
      " ",
      Object.assign(document.createElement("span"), { textContent: `Read as ${readAs}` }),
    );
  }
  if (status === "right") return [heading];
  const calculations = mistakes
    .filter((id) => Object.hasOwn(part.calculations, id))
    .map((id) => part.calculations[id]);
  const own = calculations.length
    ? [paragraph("aside", "Your answer matches this calculation:"), markup(calculations.join(""))]
    : [];
  return [heading, paragraph("", feedback), ...own];
}

/**
 * Adds a choice's options, and returns a function that marks the chosen one.
 * @param {ChoicePart} part
 * @param {HTMLElement} form
 * @returns {Marker}
 */
function addOptions(part, form) {
  const entry = find(form, ".entry");
  entry.setAttribute("role", "radiogroup");
  entry.setAttribute("aria-labelledby", find(form, ".asked").id);
  for (const option of part.options) {
    const label = entry.appendChild(copyOf("option"));
    find(label, "input").setAttribute("value", option.letter);
    find(label, "span").append(`(${option.letter}) `, markup(option.text));
  }
  return () => {
    const chosen = entry.querySelector(":checked");
    const option = part.options.find(({ letter }) => letter === chosen?.getAttribute("value"));
    if (!option)
      return { status: "retry", feedback: "Choose an option.", mistakes: [], readAs: "" };
    chosen?.closest("label")?.classList.add(option.status);
    return { ...option, readAs: option.letter };
  };
}

/**
 * Adds a part's boxes, and returns a function that marks what they hold.
 * @param {NumberPart} part
 * @param {HTMLElement} form
 * @returns {Marker}
 */
function addBoxes(part, form) {
  const entry = find(form, ".entry");
  entry.classList.add("boxes");
  const inputs = part.boxes.map((name) => {
    const label = entry.appendChild(copyOf("box"));
    find(label, "span").textContent = name || "Answer";
    return /** @type {HTMLInputElement} */ (find(label, "input"));
  });
  inputs[0].setAttribute("aria-describedby", find(form, ".asked").id);
  let current = inputs[0];
  inputs.forEach((input, at) => {
    input.onfocus = () => (current = input);
    // Enter goes on to the next box while that is empty, unless this one holds the whole answer.
    input.onkeydown = (event) => {
      const next = inputs[at + 1];
      if (event.key !== "Enter" || !next || next.value || !fillsBox(part, at, input.value))
        return;
      event.preventDefault();
      next.focus();
    };
  });

  // A phone's number pad has none of these keys.
  const keypad = copyOf("keypad");
  find(form, ".controls").prepend(keypad);
  for (const key of keypad.querySelectorAll("button")) {
    key.onmousedown = (event) => event.preventDefault(); // keeps the number pad open
    key.onclick = () => {
      if (key.value === "undefined") current.select();
      const { selectionStart, selectionEnd } = current;
      current.setRangeText(key.value, selectionStart ?? 0, selectionEnd ?? 0, "end");
      current.focus();
    };
  }
  return (strict) =>
    markBoxes(
      part,
      inputs.map((input) => input.value),
      strict,
    );
}

/**
 * @param {WrittenPart} part
 * @param {HTMLElement} form
 * @param {Recorder} record
 * @param {Ender} end
 */
function writtenPart(part, form, record, end) {
  const label = find(form, ".entry").appendChild(copyOf("written"));
  find(label, "textarea").setAttribute("aria-describedby", find(form, ".asked").id);
  find(form, ".check").textContent = "Compare with the model answer";
  find(form, ".give-up").hidden = true;

  function compare() {
    const review = copyOf("review");
    find(review, ".model").append(markup(part.model));
    for (const point of part.rubric) {
      const label = find(review, "fieldset").appendChild(copyOf("point"));
      find(label, "span").append(markup(point));
    }
    const count = () =>
      record({
        ticked: review.querySelectorAll(":checked").length,
        rubricSize: part.rubric.length,
      });
    review.onchange = count;
    count();
    // Enter on a tick box would submit the form again.
    form.onsubmit = (event) => event.preventDefault();
    end("shown", review);
  }

  return { check: compare, giveUp: compare };
}

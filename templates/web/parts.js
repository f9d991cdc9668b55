// One part of the problem on screen: its boxes, options or rubric, its hints and its tries.

const HEADINGS = { right: "Right", wrong: "Not right", retry: "Try again" };

function copyOf(template) {
  return document.getElementById(template).content.firstElementChild.cloneNode(true);
}

function paragraph(className, ...content) {
  const element = Object.assign(document.createElement("p"), { className });
  element.append(...content);
  return element;
}

// Only for HTML that drill wrote. What a student types, and plain text, go in as text nodes.
function markup(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

// A part's form, and `giveUp`, which ends it. `record` is told each change in the part's outcome,
// and `onEnd` is called when no more can be answered.
function buildPart(part, record, onEnd) {
  const form = copyOf("part");
  const find = (selector) => form.querySelector(selector);
  const ask = find(".asked");
  ask.id = `ask-${part.label}`;
  ask.append(markup(part.ask));
  form.setAttribute("aria-labelledby", ask.id);
  if (part.label)
    ask.prepend(Object.assign(document.createElement("b"), { textContent: `(${part.label}) ` }));

  const hints = [...part.hints];
  find(".hint").hidden = !hints.length;
  find(".hint").onclick = ({ currentTarget: button }) => {
    if (hints.length) find(".hints").append(paragraph("", markup(hints.shift())));
    // The button stays, so that the keyboard does not lose its place.
    button.textContent = hints.length ? "Next hint" : "No more";
    button.setAttribute("aria-disabled", !hints.length);
    if (!hints.length) button.setAttribute("aria-label", "No more hints");
  };

  function end(status, ...content) {
    form.dataset.ended = status;
    for (const field of form.querySelectorAll(".entry input, .entry textarea"))
      field.disabled = true;
    find(".controls").remove();
    find(".feedback").replaceChildren();
    Object.assign(find(".result"), { hidden: false, className: `result ${status}` }).append(
      ...content,
    );
    onEnd();
  }

  const kind = part.kind === "written" ? writtenPart : markedPart;
  const { check, giveUp } = kind(part, form, record, end);
  // The buttons go when a part ends. Its result takes the focus, so a screen reader reads it.
  const thenFocus = (action) => (event) => {
    event.preventDefault();
    action();
    if (form.dataset.ended) find(".result").focus();
  };
  form.onsubmit = thenFocus(check);
  find(".give-up").onclick = thenFocus(giveUp);
  return { form, giveUp };
}

function markedPart(part, form, record, end) {
  const markEntry = (part.options ? addOptions : addBoxes)(part, form);
  // With two options, a second try could not miss.
  let triesLeft = part.options?.length === 2 ? 1 : 2;
  let missed = false;
  let warned = false;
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
    form.querySelector(".feedback").replaceChildren(box);
    box.scrollIntoView({ block: "nearest" });
  }

  function giveUp() {
    record({ outcome: "missed" });
    if (last?.status === "wrong") end("wrong", ...explain(part, last), answer());
    else end("shown", answer());
  }

  return { check, giveUp };
}

function explain(part, { status, feedback, mistakes, readAs }) {
  const heading = paragraph("verdict", HEADINGS[status]);
  if (readAs && !part.options) {
    heading.append(
      " ",
      Object.assign(document.createElement("span"), { textContent: `Read as ${readAs}` }),
    );
  }
  if (status === "right") return [heading];
  const sums = mistakes
    .filter((id) => Object.hasOwn(part.calculations, id))
    .map((id) => part.calculations[id]);
  const own = sums.length
    ? [paragraph("aside", "Your answer matches this calculation:"), markup(sums.join(""))]
    : [];
  return [heading, paragraph("", feedback), ...own];
}

// Each of these two adds a part's fields, and returns a function that marks what they hold.
function addOptions(part, form) {
  const entry = form.querySelector(".entry");
  entry.setAttribute("role", "radiogroup");
  entry.setAttribute("aria-labelledby", form.querySelector(".asked").id);
  for (const option of part.options) {
    const label = entry.appendChild(copyOf("option"));
    label.querySelector("input").value = option.letter;
    label.querySelector("span").append(`(${option.letter}) `, markup(option.text));
  }
  return () => {
    const chosen = entry.querySelector(":checked");
    if (!chosen)
      return { status: "retry", feedback: "Choose an option.", mistakes: [], readAs: "" };
    const option = part.options.find(({ letter }) => letter === chosen.value);
    chosen.closest("label").classList.add(option.status);
    return { ...option, readAs: option.letter };
  };
}

function addBoxes(part, form) {
  const entry = form.querySelector(".entry");
  entry.classList.add("boxes");
  const inputs = part.boxes.map((name) => {
    const label = entry.appendChild(copyOf("box"));
    label.querySelector("span").textContent = name || "Answer";
    return label.querySelector("input");
  });
  inputs[0].setAttribute("aria-describedby", form.querySelector(".asked").id);
  let current = inputs[0];
  inputs.forEach((input, at) => {
    input.onfocus = () => (current = input);
    // Enter goes on to the next box while that is empty, unless this one holds the whole answer.
    input.onkeydown = (event) => {
      const next = inputs[at + 1];
      if (event.key !== "Enter" || !next || next.value || !isOneNumber(input.value, part.style))
        return;
      event.preventDefault();
      next.focus();
    };
  });

  // A phone's number pad has none of these keys.
  const keypad = copyOf("keypad");
  form.querySelector(".controls").prepend(keypad);
  for (const key of keypad.children) {
    key.onmousedown = (event) => event.preventDefault(); // keeps the number pad open
    key.onclick = () => {
      if (key.value === "undefined") current.select();
      current.setRangeText(key.value, current.selectionStart, current.selectionEnd, "end");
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

function writtenPart(part, form, record, end) {
  const label = form.querySelector(".entry").appendChild(copyOf("written"));
  label.querySelector("textarea").setAttribute("aria-describedby", form.querySelector(".asked").id);
  form.querySelector(".check").textContent = "Compare with the model answer";
  form.querySelector(".give-up").hidden = true;

  function compare() {
    const review = copyOf("review");
    review.querySelector(".model").append(markup(part.model));
    for (const point of part.rubric) {
      review
        .querySelector("fieldset")
        .appendChild(copyOf("point"))
        .querySelector("span")
        .append(markup(point));
    }
    const count = () =>
      record({ ticked: review.querySelectorAll(":checked").length, points: part.rubric.length });
    review.onchange = count;
    count();
    // Enter on a tick box would submit the form again.
    form.onsubmit = (event) => event.preventDefault();
    end("shown", review);
  }

  return { check: compare, giveUp: compare };
}

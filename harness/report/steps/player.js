// The student's page: the controls, what each step did, the source, the input and the output.

const STREAM_SHOWN = 3000;

/** @param {Reading} reading @param {Moment} moment */
function readingChip({ name, value, from }, moment) {
  const text = value === undefined ? `${name} has no value yet` : `${name} = ${value}`;
  if (from === undefined || from >= moment.step) return el("code.chip", {}, text);
  const click = () => moment.go(from);
  return el("button.chip", { click, title: "Go to the step that made this value" }, text);
}

/** @param {Moment} moment @returns {Child[]} */
function narration(moment) {
  const { kind, line, code, result, values = [], sets = [], unfinished } = moment.playback.steps[moment.step];
  const verb = { call: "is called", return: "returns", condition: "is", switch: "is" }[kind];
  const tone = result === "true" ? "good" : result === "false" ? "caution" : "accent";
  const chips = (/** @type {Reading[]} */ list) => list.map((reading) => readingChip(reading, moment));
  return [
    el("span.quiet", {}, `Line ${line}`),
    code && el("code.code", {}, code),
    unfinished ? el("span", {}, "is under way") : (result || kind === "call") && el("span", {}, verb),
    result && el(`b.badge.${tone}`, {}, result),
    ...(sets.length ? [el("span", {}, "sets"), ...chips(sets)] : []),
    ...(values.length ? [el("span", {}, "with"), ...chips(values)] : []),
  ];
}

/**
 * Only the part near `to`, so that a long one stays quick.
 * @param {Uint8Array} bytes @param {[number, string][]} pieces Where each ends, and its class.
 * @param {number} to
 */
function streamPieces(bytes, pieces, to) {
  let start = Math.max(0, to - STREAM_SHOWN);
  const spans = [start > 0 && "…"];
  for (const [wanted, kind] of pieces) {
    const end = Math.min(wanted, to + STREAM_SHOWN);
    const text = textOf(bytes.subarray(start, Math.max(start, end)));
    if (text) spans.push(el(`span.${kind}`, {}, /new|miss/.test(kind) ? text.replaceAll("\n", "↵\n") : text));
    start = Math.max(start, end);
  }
  return spans.filter(Boolean);
}

/** Scrolls the box, and not the page. @param {HTMLElement} box @param {?Element} element */
function keepInSight(box, element) {
  if (!element) return;
  const [outer, inner] = [box.getBoundingClientRect(), element.getBoundingClientRect()];
  if (inner.top < outer.top + 48 || inner.bottom > outer.bottom - 24)
    box.scrollTop += inner.bottom - outer.top - outer.height * 0.6;
}

/** @param {Playback} playback */
function streamsView(playback) {
  const [input, output] = [bytesOf(playback.input), bytesOf(playback.output)];
  const expected = bytesOf(playback.expected ?? "");
  const wrong = playback.wrong_at ?? Infinity;
  const pane = (/** @type {string} */ id, /** @type {string} */ title) =>
    el("div.quoted", {}, el("h4", {}, title), el("pre", { id, tabindex: 0 }));
  const element = el(
    "section.card.streams",
    {},
    input.length > 0 && pane("input", "Input read so far"),
    pane("output", "Your output so far"),
    playback.expected !== undefined && pane("expected", "Expected output"),
    playback.command_line && quoted("Command line", playback.command_line),
  );
  const fill = (/** @type {string} */ id, /** @type {Child[]} */ pieces) => {
    const pre = document.getElementById(id);
    pre?.replaceChildren(...pieces);
    if (pre) keepInSight(pre, [...pre.querySelectorAll(":not(.ahead)")].at(-1));
  };
  const show = (/** @type {number} */ step) => {
    const { read, printed } = playback.steps[step];
    const before = playback.steps[step - 1] ?? (playback.skipped ? { read, printed } : { read: 0, printed: 0 });
    const isLast = step === playback.steps.length - 1;
    const right = Math.min(printed, wrong);
    let alike = 0;
    while (alike < right && output[alike] === expected[alike]) alike++;
    const parts = alike === wrong && (printed > wrong || isLast);
    fill("input", streamPieces(input, [[before.read, "done"], [read, "new"], [Infinity, "ahead"]], read));
    fill("output", streamPieces(output, [[Math.min(before.printed, right), "done"], [right, "new"], [printed, "miss"]], printed));
    fill("expected", streamPieces(expected, [[alike, "done"], [alike + Number(parts), "missed"], [Infinity, "ahead"]], alike));
  };
  return { element, show };
}

/** A click on a line goes to the next step there. @param {Playback} playback */
function sourceView(playback, /** @type {(file: string, line: number) => void} */ choose) {
  const rows = new Map();
  const files = playback.files.map((file) => {
    const name = textOf(bytesOf(file.name));
    const lines = highlightedLines(textOf(bytesOf(file.text)).replace(/\n$/, "")).map((pieces, i) => {
      const click = () => getSelection()?.isCollapsed && choose(name, i + 1);
      const row = el("tr", { click }, el("td.number", {}, i + 1), el("td", {}, el("code", {}, pieces)));
      rows.set(`${name}:${i + 1}`, row);
      return row;
    });
    const legend = el("p.quiet", {}, el("span.ran", {}, "has just run"), el("span.next", {}, "is next"));
    return el("section", {}, el("header", {}, el("h2", {}, name), legend), el("table", {}, lines));
  });
  const listing = el("div.listing", { tabindex: 0, role: "region", "aria-label": "Source code" }, files);
  const show = (/** @type {number} */ step) => {
    for (const [mark, at] of [["next", playback.steps[step + 1]], ["ran", playback.steps[step]]]) {
      listing.querySelector(`tr.${mark}`)?.classList.remove(mark);
      rows.get(`${at?.file}:${at?.line}`)?.classList.add(mark);
    }
    keepInSight(listing, listing.querySelector("tr.ran"));
  };
  return { element: el("div.card", { id: "source" }, listing), show };
}

/** @param {Playback} playback @param {{step: number, remark?: string}} opening */
function startPlayer(playback, opening) {
  const { steps, skipped } = playback;
  const last = steps.length - 1;
  const earlier = [];
  let step = opening.step;

  const move = (/** @type {number} */ to) => show(Math.max(0, Math.min(last, to)));
  const jump = (/** @type {number} */ to) => {
    if (to !== step) earlier.push(step);
    move(to);
  };
  const goToLine = (/** @type {string} */ file, /** @type {number} */ line) => {
    const isThere = (/** @type {PlayedStep} */ other) => other.line === line && other.file === file;
    const next = steps.findIndex((other, i) => i > step && isThere(other));
    if (steps.some(isThere)) jump(next >= 0 ? next : steps.findIndex(isThere));
  };
  const actions = [
    ["first", "⇤", "First step", "Home", () => move(0)],
    ["back", "← Back", "Back", "ArrowLeft", () => move(step - 1)],
    ["forward", "Next →", "Next", "ArrowRight", () => move(step + 1)],
    ["last", "⇥", "Last step", "End", () => move(last)],
    opening.remark && ["wrong", "Where it goes wrong", "Where it goes wrong", "w", () => jump(opening.step)],
    ["undo", "Undo jump", "Undo jump", "u", () => move(earlier.pop() ?? step)],
  ].filter(Boolean);
  const buttons = actions.map(([id, text, label, key, click]) =>
    el("button.button", { id, click, "aria-label": label, "aria-keyshortcuts": key }, text),
  );
  const slider = el("input", { type: "range", min: 0, max: last, "aria-label": "Step", input: () => move(slider.valueAsNumber) });
  const [counter, told, memory] = [el("span.quiet", { id: "counter" }), el("div", { id: "told", role: "status" }), el("div", { id: "memory" })];
  const [source, streams] = [sourceView(playback, goToLine), streamsView(playback)];

  function show(/** @type {number} */ to) {
    const moment = { playback, step: (step = to), go: jump };
    const focused = document.activeElement;
    const remark =
      (to === opening.step && opening.remark && el("b.wrong", {}, opening.remark)) ||
      (to === 0 && skipped > 0 && el("b", {}, `The ${counted(skipped, "step")} before this were not kept.`)) ||
      (to === last && el("b", {}, playback.ending === "exit" ? "The end." : "The recording ends here."));
    slider.value = String(to);
    counter.textContent = `Step ${(skipped + to + 1).toLocaleString("en")} of ${(skipped + last + 1).toLocaleString("en")}`;
    told.replaceChildren(...[...narration(moment), remark].filter(Boolean));
    memory.replaceChildren(...memoryOf(moment).filter(Boolean));
    required("#undo").hidden = earlier.length === 0;
    if (!focused.isConnected) (document.getElementById(focused.id) ?? slider).focus({ preventScroll: true });
    drawArrows(memory);
    keepInSight(memory.parentElement, memory.querySelector(".cell.changed") ?? memory.querySelector(".current"));
    source.show(to);
    streams.show(to);
  }

  required("main").append(
    el("section.card", { id: "controls" }, el("nav", {}, buttons, slider, counter), told),
    el(
      "div.panes",
      {},
      source.element,
      card("state", "Variables", "Click a value to see the step that set it.", el("div.scrolls", { tabindex: 0 }, memory)),
      streams.element,
    ),
    el("footer", {}, "Keys: ← and → step, Home and End go to the ends, W to where it goes wrong, and U undoes a jump. A click on a line goes to its next step."),
  );
  document.addEventListener("keydown", (event) => {
    const action = actions.find(([, , , key]) => key.toLowerCase() === event.key.toLowerCase());
    if (!action || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    action[4]();
  });
  addEventListener("resize", () => drawArrows(memory));
  show(step);
}

/** Why the page plays what it does, or nothing. @param {Playback} [playback] */
function playbackRemark(playback, /** @type {boolean} */ hasOtherFinding) {
  if (!playback) return "The program did not run, so it has no steps.";
  if (!playback.case) return "Every case is hidden, so none can be played. Give it an input of your own.";
  if (playback.steps.length === 0)
    return "No steps could be recorded. Either none of your functions ran, or macros hide their statements.";
  if (playback.differs)
    return "This run prints something other than the one that was judged. Look for a value that is never set, or a line whose parts may be worked out in either order.";
  return hasOtherFinding && `No visible case shows this, so the page plays the case '${playback.case}'.`;
}

function startSteps() {
  const { playback, finding, verdict, error, is_played } = JSON.parse(required("#steps-data").textContent);
  const remark = playbackRemark(playback, finding && finding.kind !== "note" && !is_played);
  required("#masthead").append(el("span.quiet", {}, verdict, playback?.case && ` · playing the case '${playback.case}'`));
  if (finding || error || remark)
    required("main").append(
      el(
        "section.card",
        { id: "problem" },
        finding && el(`b.badge.${findingTone(finding)}`, {}, finding.title, finding.line && `, line ${finding.line}`),
        el("p.message", {}, prose(finding?.message ?? error ?? "")),
        finding?.view && el("details", {}, el("summary", {}, "See the difference"), el("div.view", {}, finding.view.map(viewTable))),
        remark && el("p.quiet", {}, remark),
      ),
    );
  if (playback?.steps?.length) startPlayer(playback, openingOf(playback, is_played ? finding : undefined));
}

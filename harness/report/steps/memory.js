// The calls, their variables and the heap after one step, with an arrow for each pointer.

const CALLS_SHOWN = 12;
const BLOCKS_SHOWN = 60;
const LEAST_ITEMS = 9;

/** @typedef {{playback: Playback, step: number, go: (step: number) => void}} Moment */

/** @param {string|Pointer|null} value */
function valueText(value) {
  if (value === null || typeof value === "string") return value ?? "?";
  return value.cell !== undefined ? "●" : value.gone ? "dangling" : "elsewhere";
}

/** @param {number} cell @param {string} name @param {Moment} moment */
function cellBox(cell, name, moment) {
  const { value, setAt } = cellAt(moment.playback, cell, moment.step);
  const isKnown = setAt !== undefined && value !== null;
  const said = value === null ? "has no value yet" : value.cell >= 0 ? "points" : valueText(value);
  const box = el(
    isKnown ? "button.cell" : "span.cell",
    { id: `cell-${cell}`, title: isKnown ? `${name}: go to the step that set it` : name },
    valueText(value),
  );
  if (isKnown) box.addEventListener("click", () => moment.go(setAt));
  if (isKnown) box.ariaLabel = `${name} ${said}`;
  if (value?.cell >= 0) Object.assign(box.dataset, { to: value.cell, whole: value.whole });
  box.classList.toggle("changed", setAt === moment.step);
  box.classList.toggle("unset", value === null || valueText(value) === "elsewhere");
  box.classList.toggle("dangling", value?.gone === true);
  return box;
}

/** Does the run never give it a value other than 0? @param {Shape} shape @param {Playback} playback */
function isIdle(shape, playback) {
  if (typeof shape === "number")
    return playback.cells[shape].every(([, value]) => [null, "0", "0.0", "'\\0'", "NULL"].includes(value));
  const parts = shape?.items ?? shape?.members.map(([, part]) => part) ?? [];
  return parts.every((part) => isIdle(part, playback));
}

/** A long array is drawn to just past what the run uses. @param {{items: Shape[], length: number}} array */
function itemsShown(array, /** @type {Playback} */ playback) {
  if (array.length <= LEAST_ITEMS) return array.items.length;
  const used = array.items.findLastIndex((item) => !isIdle(item, playback)) + 1;
  return Math.min(array.items.length, Math.max(used + 1, 3));
}

/** @param {{items: Shape[], length: number}} array @param {number} shown */
function remainder(array, shown, noun = "") {
  return shown < array.length && el("span.rest", {}, `… ${array.length}${noun} in all`);
}

/** @param {{items: any[], length: number}} table @param {string} name @param {Moment} moment */
function matrixOf(table, name, moment) {
  const rows = table.items.slice(0, itemsShown(table, moment.playback)).filter(Boolean);
  const width = Math.max(...rows.map((row) => itemsShown(row, moment.playback)));
  const heading = Array.from({ length: width }, (_, column) => el("th", {}, column));
  const body = rows.map((row, r) =>
    el(
      "tr.parts",
      {},
      el("th", { scope: "row" }, r),
      row.items.slice(0, width).map((item, c) => el("td", {}, shapeOf(item, `${name}[${r}][${c}]`, moment))),
    ),
  );
  const isCut = rows.length < table.length || width < rows[0].length;
  return el(
    "div",
    {},
    el("table.matrix", {}, el("tr", {}, el("td"), heading), body),
    isCut && el("span.rest", {}, `… ${table.length} × ${rows[0].length} in all`),
  );
}

/** @param {Shape} shape @param {string} name @param {Moment} moment @returns {HTMLElement} */
function shapeOf(shape, name, moment) {
  if (shape === null) return el("span.rest", { title: "This cannot be shown" }, "…");
  if (typeof shape === "number") return cellBox(shape, name, moment);
  if (shape.members) {
    const rows = shape.members.map(([member, part]) => [
      el("span.label", {}, member),
      shapeOf(part, `${name}.${member}`, moment),
    ]);
    return el("div.struct.parts", {}, rows.flat());
  }
  if (shape.items[0]?.items) return matrixOf(shape, name, moment);
  const shown = itemsShown(shape, moment.playback);
  const items = shape.items
    .slice(0, shown)
    .map((item, i) => el("div", {}, el("small", {}, i), shapeOf(item, `${name}[${i}]`, moment)));
  return el("div.row.parts", {}, items, remainder(shape, shown));
}

/** @param {string} title @param {Thing[]} things @param {Moment} moment */
function frameBox(title, things, moment, isCurrent = false) {
  const rows = things.map(({ name, shape }) => [el("span.label", {}, name), shapeOf(shape, name, moment)]);
  return el(
    isCurrent ? "section.frame.current" : "section.frame",
    {},
    el("h3", {}, title),
    rows.length > 0 && el("div.variables", {}, rows.flat()),
  );
}

/** The blocks that a shape points to. @param {Shape} shape @param {Moment} moment @returns {Thing[]} */
function blocksReached(shape, moment) {
  if (typeof shape === "number") {
    const thing = moment.playback.things[cellAt(moment.playback, shape, moment.step).value?.thing];
    return thing && thing.name === undefined ? [thing] : [];
  }
  const parts = shape?.items ?? shape?.members.map(([, part]) => part) ?? [];
  return parts.flatMap((part) => blocksReached(part, moment));
}

/**
 * Each row follows one chain of pointers, so that a list reads from left to right.
 * @param {Thing[]} blocks @param {Thing[]} variables @param {Moment} moment
 */
function heapRows(blocks, variables, moment) {
  const reaches = new Map(blocks.map((block) => [block, blocksReached(block.shape, moment)]));
  const inner = new Set([...reaches.values()].flat());
  const named = variables.flatMap(({ shape }) => blocksReached(shape, moment));
  const placed = new Set();
  const rows = [];
  const place = (/** @type {Thing} */ block, /** @type {Thing[]} */ row, column = 0) => {
    if (placed.has(block) || !reaches.has(block) || placed.size === BLOCKS_SHOWN) return;
    placed.add(block);
    if (row.push(block) === 1) rows.push({ row, column });
    const next = reaches.get(block).filter((other) => !placed.has(other));
    next.forEach((other, i) => place(other, i === 0 && !block.shape?.items ? row : [], column + 1));
  };
  const heads = [...named, ...blocks].filter((block) => !inner.has(block));
  for (const block of [...heads, ...named, ...blocks]) place(block, []);
  const drawn = (/** @type {Thing} */ block) => el("div.block", {}, shapeOf(block.shape, "block", moment));
  return [
    ...rows.map(({ row, column }) => el("div.chain", { style: `--column: ${column}` }, row.map(drawn))),
    placed.size < blocks.length && el("p.rest", {}, `… ${blocks.length} blocks in all`),
  ];
}

/** @param {Moment} moment @returns {Child[]} */
function memoryOf(moment) {
  const { playback, step } = moment;
  const lasting = playback.things.filter(({ from, until }) => from <= step && !(until <= step));
  const globals = lasting.filter(({ name }) => name);
  const blocks = lasting.filter(({ name }) => name === undefined);
  const lent = lasting.filter(({ name }) => name === "");
  const calls = callsAt(playback, step);
  const hidden = Math.max(0, calls.length - CALLS_SHOWN);
  const shown = calls.toSpliced(1, hidden);
  const variables = shown.map(({ things }) => things.map((index) => playback.things[index]));
  const frames = shown.map(({ name }, i) => frameBox(`${name}()`, variables[i], moment, i === shown.length - 1));
  // A recording that starts deep in a recursion has not seen the outer calls.
  const more = playback.skipped ? "more calls" : counted(hidden, "more call");
  if (hidden) frames.splice(1, 0, el("p.rest", {}, `… ${more}`));
  return [
    el("div.frames", {}, globals.length > 0 && frameBox("Global variables", globals, moment), lent.length > 0 && frameBox("The caller's", lent, moment), frames),
    blocks.length > 0 &&
      el("section.heap", {}, el("h3", {}, "Heap"), heapRows(blocks, [...globals, ...lent, ...variables.flat()], moment)),
  ];
}

/**
 * From a pointer's dot to the nearest side of its target.
 * @param {DOMRect} from @param {DOMRect} to
 * @param {"round"|"upright"|"direct"} way The first two keep clear of other variables and elements.
 */
function arrowPath(from, to, way) {
  const [x, y] = [from.x + from.width / 2, from.y + from.height / 2];
  const level = to.y + Math.min(to.height / 2, 16);
  const detour = Math.max(from.right, to.right) + 70;
  if (way === "round") return `M${x} ${y} C${detour} ${y} ${detour} ${level} ${to.right} ${level}`;
  if (way === "direct" && to.left > from.right + 8) {
    const bend = (to.left - x) / 2;
    return `M${x} ${y} C${x + bend} ${y} ${to.left - bend} ${level} ${to.left} ${level}`;
  }
  const isBelow = to.top > y;
  const [endX, endY] = [to.x + Math.min(to.width / 2, 24), isBelow ? to.top : to.bottom];
  return `M${x} ${y} C${x + 44} ${y + (isBelow ? 24 : 0)} ${endX} ${endY + (isBelow ? -36 : 36)} ${endX} ${endY}`;
}

/** @param {HTMLElement} area Which holds what memoryOf() gave. */
function drawArrows(area) {
  const svg = (/** @type {string} */ tag, attributes = {}, ...children) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    element.append(...children);
    return element;
  };
  const origin = area.getBoundingClientRect();
  const boxOf = (/** @type {Element} */ element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return new DOMRect(x - origin.x, y - origin.y, width, height);
  };
  const arrows = [...area.querySelectorAll("[data-to]")].flatMap((pointer) => {
    const cell = document.getElementById(`cell-${pointer.dataset.to}`);
    const target = pointer.dataset.whole === "true" ? cell?.closest(".parts") : cell;
    const tone = pointer.classList.contains("changed") ? "changed" : "";
    if (!target) return [];
    const isElement = target.matches(".cell") && target.closest(".row, .matrix");
    const way = isElement
      ? target.matches(".heap .row > :first-child > .cell") ? "direct" : "upright"
      : pointer.closest(".frames") && target.closest(".frames") ? "round" : "direct";
    const d = arrowPath(boxOf(pointer), boxOf(target), way);
    return svg("path", { d, class: `arrow ${tone}` });
  });
  const head = { id: "head", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 6, markerHeight: 6, orient: "auto" };
  area.querySelector("svg")?.remove();
  area.append(svg("svg", { "aria-hidden": "true" }, svg("marker", head, svg("path", { d: "M0 0L8 4L0 8z" })), ...arrows));
}

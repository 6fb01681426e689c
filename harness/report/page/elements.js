// Building blocks. All text enters the page through el(), as text nodes, and never as markup.

/** @typedef {Node|string|number|false|null|undefined} Child */

/**
 * @param {string} tag With any classes after it: "p.quiet.small".
 * @param {Record<string, string|number|((event: Event) => void)>} attributes A function listens
 *   for the event of that name.
 * @param {...(Child|Child[])} children Those that are false, null or undefined are left out.
 * @returns {HTMLElement}
 */
function el(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key, value);
    else element.setAttribute(key, String(value));
  }
  for (const child of children.flat()) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(String(child));
  }
  return element;
}

/** @param {string} selector @returns {HTMLElement} */
function required(selector) {
  const element = document.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`the page lacks ${selector}`);
  return element;
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Rounded down, so that 100% means all. @param {number} part @param {number} whole */
function percent(part, whole) {
  return whole ? Math.floor((100 * part) / whole + 1e-9) : 0;
}

/** @param {string} id @param {string} title @param {string} remark @param {...(Child|Child[])} body */
function card(id, title, remark, ...body) {
  const heading = el("header", {}, el("h2", {}, title), remark && el("p.quiet", {}, remark));
  return el("section.card", { id }, heading, ...body);
}

/** A bar that only repeats a number beside it. @param {number} part @param {number} whole */
function meter(part, whole, tone = "accent") {
  const fill = el("span", { style: `width: ${Math.min(percent(part, whole), 100)}%` });
  return el(`span.meter.${tone}`, { "aria-hidden": "true" }, fill);
}

/** A message, with its `quoted names` set as code. @param {string} text @returns {Child[]} */
function prose(text) {
  return text.split(/`([^`\n]+)`/).map((piece, i) => (i % 2 ? el("code", {}, piece) : piece));
}

/** @param {Status} status */
function statusBadge(status) {
  const { label, sign, tone } = STATUSES[status];
  return el(`span.badge.${tone}`, {}, el("b", { "aria-hidden": "true" }, sign), label);
}

/** @param {Row} row @param {Changes} [changes] To the rest of the address. */
function studentLink(row, changes = {}) {
  return link("a", { ...changes, student: row.id }, nameOf(row));
}

/**
 * The first few students as links. A name such as "Lee, Ana" has a comma of its own.
 * @param {Row[]} rows @param {number} most @param {Changes} changes
 */
function studentLinks(rows, most, changes) {
  const between = rows.some((row) => nameOf(row).includes(",")) ? "; " : ", ";
  const links = rows
    .slice(0, most)
    .flatMap((row, i) => [i > 0 && between, studentLink(row, changes)]);
  return [...links, rows.length > most && ` and ${rows.length - most} more`];
}

/**
 * @param {string} label For screen readers.
 * @param {[string, string][]} options A value and its text.
 * @param {(value: string) => void} choose
 */
function chooser(label, options, choose) {
  const items = options.map(([value, text]) => el("option", { value }, text));
  const select = /** @type {HTMLSelectElement} */ (
    el("select", { "aria-label": label, change: () => choose(select.value) }, items)
  );
  return select;
}

/** As it is typed. @param {number} points */
function withSign(points) {
  return points > 0 ? `+${points}` : String(points);
}

/** "+2.5", "−5". @param {number} points */
function signed(points) {
  return withSign(points).replace("-", "−");
}

/** The page follows the system's theme until this is pressed, here or on another of our pages. */
function themeButton() {
  const { style } = document.documentElement;
  /** @param {() => void} action */
  const ifAllowed = (action) => {
    try {
      action();
    } catch {
      // A browser that stores nothing forgets the theme.
    }
  };
  const click = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
    ifAllowed(() => localStorage.setItem("cgrade theme", style.colorScheme));
  };
  ifAllowed(() => (style.colorScheme = localStorage.getItem("cgrade theme") ?? ""));
  return el("button.button", { id: "theme", click }, "Switch theme");
}

/**
 * Headings stick only within what scrolls, so a table that must scroll sideways gets a box that
 * also scrolls down.
 * @param {HTMLElement} table
 */
function longTable(table) {
  const box = el("div.long-table", {}, table);
  const fit = () => box.classList.toggle("wide", table.offsetWidth > box.offsetWidth + 1);
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(box);
  observer.observe(table);
  return box;
}

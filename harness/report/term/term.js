// The page of `cgrade term`: students by assignments. grade/term/page.c embeds the data.

/**
 * @typedef {{title: string, max_score: number, page: string}} TermColumn
 * @typedef {{id: string, score: ?number, is_final: boolean, late: boolean, mistakes: string[]}} TermCell
 *
 * @typedef {object} Person
 * @property {string} id
 * @property {string} [name]
 * @property {?TermCell[]} cells Null where they handed nothing in.
 * @property {number} missed How many of the last assignments that is.
 * @property {{mistake: string, count: number}[]} repeats
 */

/** @param {Person} person */
function repeatsText({ repeats }) {
  return repeats.map(({ mistake, count }) => `${mistake} (${count})`).join("; ");
}

/** @param {?TermCell} cell @param {TermColumn} column */
function termCell(cell, { max_score, page }) {
  if (!cell) return el("td", {}, el("span.badge.bad", {}, "missing"));
  const href = `./${page}#student=${encodeURIComponent(cell.id)}`;
  return el(
    "td",
    { title: cell.mistakes.join("; ").replaceAll("`", "") },
    el("a", { href }, el("b", {}, cell.score ?? "no mark")),
    cell.late && el("span.tag", {}, "late"),
    cell.score !== null && !cell.is_final && el("span.tag", {}, "not final"),
    meter(cell.score ?? 0, max_score, (cell.score ?? 0) >= max_score ? "good" : "accent"),
  );
}

/** @param {Person[]} people @param {TermColumn[]} columns */
function termTable(people, columns) {
  const hasNames = people.some(({ name }) => name);
  const headings = columns.map(({ title, max_score }) =>
    el("th", { scope: "col" }, title, el("small", {}, `out of ${max_score}`)),
  );
  const rows = people.map((person, index) =>
    el(
      "tr",
      { id: `row-${index}` },
      el("td", {}, el("b", {}, person.name ?? person.id)),
      hasNames && el("td.quiet", {}, person.id),
      columns.map((column, i) => termCell(person.cells?.[i] ?? null, column)),
      el("td", {}, prose(repeatsText(person))),
    ),
  );
  const heading = (/** @type {string} */ title) => el("th", { scope: "col" }, title);
  const head = el(
    "tr",
    {},
    heading("Student"),
    hasNames && heading("ID"),
    headings,
    heading("Repeated mistakes"),
  );
  const search = /** @type {HTMLInputElement} */ (
    el("input", {
      type: "search",
      placeholder: "Search the table",
      "aria-label": "Search the table",
    })
  );
  search.addEventListener("input", () => {
    const words = search.value.toLowerCase().split(/[\s,]+/);
    for (const row of rows)
      row.hidden = !words.every((word) => row.textContent?.toLowerCase().includes(word));
  });
  const element = card(
    "marks",
    "Marks",
    "A mark leads to its report",
    longTable(el("table", {}, el("thead", {}, head), el("tbody", {}, rows))),
  );
  element.querySelector("header")?.append(search);
  return element;
}

function startTerm() {
  /** @type {{columns: TermColumn[], people: Person[]}} */
  const { columns, people } = JSON.parse(required("#term-data").textContent ?? "");
  const order = new Intl.Collator(undefined, { numeric: true });
  people.sort((a, b) => order.compare(a.name ?? a.id, b.name ?? b.id));
  /** @param {Person[]} some @param {(person: Person) => string} say */
  const list = (some, say) => {
    const line = (/** @type {Person} */ it) =>
      el(
        "li",
        {},
        el("a", { href: `#row-${people.indexOf(it)}` }, it.name ?? it.id),
        ": ",
        prose(say(it)),
      );
    return some.length ? el("ul", {}, some.map(line)) : el("p.quiet", {}, "No one.");
  };
  const since = (/** @type {Person} */ { missed }) =>
    missed === columns.length
      ? "never handed in"
      : `nothing since ${columns[columns.length - missed - 1].title} (${missed} missed)`;
  const stopped = people.filter(({ missed }) => missed).sort((a, b) => b.missed - a.missed);
  const repeating = people
    .filter(({ repeats }) => repeats.length)
    .sort((a, b) => b.repeats[0].count - a.repeats[0].count);
  required("#masthead").append(themeButton());
  required("main").append(
    el(
      "div.cards",
      {},
      card(
        "stopped",
        "Stopped handing in",
        counted(stopped.length, "student"),
        list(stopped, since),
      ),
      card(
        "repeats",
        "Keep making a mistake",
        "And in how many assignments",
        list(repeating, repeatsText),
      ),
    ),
    termTable(people, columns),
  );
}

// The class table: sorting, searching and filtering.

/** Rows are drawn this many at a time, so that a class of thousands stays quick. */
const ROWS_AT_ONCE = 100;
const NAME_ORDER = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/** Without case or accents, so that "jose" finds "José". @param {string} text */
function searchable(text) {
  return text
    .normalize("NFD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase();
}

/** @param {Row} row @param {ClassData} data */
function faultsOf(row, data) {
  const named = misconceptionsOf(row).map(idAsWords);
  // A misconception says more than "wrong output", and a function's check only says where.
  const kinds = row.kinds.filter((kind, i) =>
    kind === "wrong-output" ? named.length === 0 : kind !== "function" || i === 0,
  );
  return [...named, ...kinds.map((kind) => data.kind_titles[kind])].join(" · ");
}

/** @param {Row} row */
function flagsOf(row) {
  return [
    row.late && "late",
    row.adjusted && "adjusted",
    row.attention.length > 0 && "needs a look",
  ].filter((flag) => flag !== false);
}

/** @param {Row} row */
function markCell(row) {
  if (row.score === null) return el("span.quiet", {}, "no mark");
  const tone = row.status === "passed" ? "good" : "accent";
  return el("span.mark", {}, el("b", {}, row.score), meter(row.score, row.max_score, tone));
}

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string|number|null} key What it sorts by. Null comes last either way.
 * @property {(row: Row) => Child|Child[]} cell
 *
 * @param {ClassData} data
 * @returns {Column[]}
 */
function rosterColumns(data) {
  /** @type {Column} Without names, the first column holds the ids already. */
  const ids = { title: "ID", key: (row) => row.id, cell: (row) => el("span.quiet", {}, row.id) };
  return [
    { title: "Student", key: nameOf, cell: studentLink },
    ...(data.rows.some((row) => row.name) ? [ids] : []),
    { title: "Mark", key: (row) => row.score, cell: markCell },
    {
      title: "Status",
      key: (row) => STATUSES[row.status].label,
      cell: (row) => statusBadge(row.status),
    },
    {
      title: "Cases passed",
      key: (row) => (ran(row) ? row.passed : null),
      cell: (row) =>
        ran(row) && el("span.points", {}, row.passed, el("span.quiet", {}, ` / ${row.total}`)),
    },
    {
      title: "Faults",
      key: (row) => faultsOf(row, data) || null,
      cell: (row) => faultsOf(row, data),
    },
    {
      title: "Flags",
      key: (row) => flagsOf(row).join() || null,
      cell: (row) => flagsOf(row).map((flag) => el("span.tag", {}, flag)),
    },
  ];
}

/** @param {Row} row @param {ClassData} data */
function searchTextOf(row, data) {
  const kinds = row.kinds.map((kind) => data.kind_titles[kind]);
  const reasons = reasonsOf(row).map((reason) => REASONS.get(reason));
  const words = [row.id, row.name, row.status, STATUSES[row.status].label, row.diagnosis];
  return searchable([...words, ...row.kinds, ...kinds, ...reasons, ...flagsOf(row)].join(" "));
}

class Roster {
  /** @param {ClassData} data */
  constructor(data) {
    this.entries = data.rows.map((row) => ({ row, text: searchTextOf(row, data) }));
    this.columns = rosterColumns(data);
    this.sortColumn = 0;
    this.descending = false;
    /** @type {?Filter} */
    this.filter = null;
    /** @type {Row[]} Those that match, in the order shown. */
    this.rows = [];

    this.search = /** @type {HTMLInputElement} */ (
      el("input", {
        type: "search",
        placeholder: "Search names, ids and faults ( / )",
        "aria-label": "Search the class",
        input: () => this.refresh(),
      })
    );
    this.chip = el("button.chip", { click: () => this.setFilter(null) });
    this.tally = el("p.quiet", { role: "status" });
    this.headings = this.columns.map(({ title }, index) =>
      el("th", { scope: "col" }, el("button", { click: () => this.sortBy(index) }, title)),
    );
    this.body = el("tbody", {
      keydown: (event) => this.onKey(/** @type {KeyboardEvent} */ (event)),
    });
    this.more = el("button.more", { click: () => this.showMore() });
    const table = el("table", {}, el("thead", {}, el("tr", {}, this.headings)), this.body);
    const header = el("header", {}, el("h2", {}, "Students"), this.tally, this.chip, this.search);
    this.element = el(
      "section.card",
      { id: "roster" },
      header,
      el("div.scrolls", {}, table),
      this.more,
    );
    this.refresh();
  }

  /** @param {?Filter} filter */
  setFilter(filter) {
    this.filter = filter;
    this.search.value = "";
    this.refresh();
    (filter ? this.chip : this.search).focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "start" });
  }

  /** @param {number} index */
  sortBy(index) {
    this.descending = index === this.sortColumn && !this.descending;
    this.sortColumn = index;
    this.refresh();
  }

  /** @param {Row[]} rows */
  sorted(rows) {
    const keyed = rows.map((row) => ({ row, key: this.columns[this.sortColumn].key(row) }));
    keyed.sort(({ key: a }, { key: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      const order = typeof a === "number" ? a - Number(b) : NAME_ORDER.compare(a, String(b));
      return this.descending ? -order : order;
    });
    return keyed.map(({ row }) => row);
  }

  refresh() {
    const words = searchable(this.search.value).split(/\s+/);
    const matching = this.entries
      .filter(
        ({ row, text }) =>
          words.every((word) => text.includes(word)) && (this.filter?.test(row) ?? true),
      )
      .map(({ row }) => row);
    this.rows = this.sorted(matching);
    this.tally.textContent = `${this.rows.length} of ${this.entries.length}`;
    this.chip.hidden = !this.filter;
    this.chip.textContent = `${this.filter?.label ?? ""} ✕`;
    this.chip.setAttribute("aria-label", `Clear the filter: ${this.filter?.label ?? "none"}`);
    this.headings.forEach((heading, index) => {
      const direction = this.descending ? "descending" : "ascending";
      heading.setAttribute("aria-sort", index === this.sortColumn ? direction : "none");
    });
    this.body.replaceChildren();
    this.drawRows(ROWS_AT_ONCE);
  }

  /** @param {number} count How many rows the table should hold, at least. */
  drawRows(count) {
    for (const row of this.rows.slice(this.body.children.length, count)) {
      this.body.append(
        el(
          "tr",
          {},
          this.columns.map(({ cell }) => el("td", {}, cell(row))),
        ),
      );
    }
    const rest = this.rows.length - this.body.children.length;
    this.more.hidden = rest === 0;
    this.more.textContent = `Show the other ${rest}`;
  }

  showMore() {
    const first = this.body.children.length;
    this.drawRows(this.rows.length);
    this.focusRow(first);
  }

  /** @param {number} index */
  focusRow(index) {
    this.drawRows(index + 1);
    this.body.children[index]?.querySelector("a")?.focus();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    const index = [...this.body.children].findIndex((line) =>
      line.contains(document.activeElement),
    );
    event.preventDefault();
    this.focusRow(index + (event.key === "ArrowDown" ? 1 : -1));
  }
}

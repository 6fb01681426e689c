// The class table: sorting, searching and filtering.

/** Rows are drawn this many at a time, so that a class of thousands stays quick. */
const ROWS_AT_ONCE = 500;

/** @param {Row} row @param {ClassData} data */
function faultsOf(row, data) {
  const named = misconceptionsOf(row).map(idAsWords);
  // A misconception says more than "wrong output", and a function's check only says where.
  const kinds = row.kinds.filter((kind, i) =>
    kind === "wrong-output" ? named.length === 0 : kind !== "function" || i === 0,
  );
  return [...named, ...kinds.map((kind) => data.kind_titles[kind])].join(" · ");
}

/** @param {Row} row @param {ClassData} data */
function flagsOf(row, data) {
  const flags = [...FLAG_FILTERS.values()].filter(({ test }) => test(row)).map(({ flag }) => flag);
  return row.set ? [...flags, `identical, set ${setOf(row, data)}`] : flags;
}

/** @param {Row} row @param {ClassData} data */
function flagsCell(row, data) {
  const title = [...reasonsOf(row).map(reasonLabel), ...(row.held ?? [])]
    .join("; ")
    .replaceAll("`", "");
  return el(
    "span.flags",
    { title },
    flagsOf(row, data).map((flag) => el("span.tag", {}, flag)),
  );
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
  const { handMarks } = data;
  /** @param {string} title @param {(row: Row) => string|undefined} textOf @returns {Column[]} */
  const ifAny = (title, textOf) => {
    const cell = (/** @type {Row} */ row) => el("span.quiet", {}, textOf(row));
    return data.rows.some(textOf) ? [{ title, key: (row) => textOf(row) ?? null, cell }] : [];
  };
  const byHand = handMarks.groups.map((group) => {
    const key = (/** @type {Row} */ row) => handMarks.points(row, group);
    const cell = (/** @type {Row} */ row) =>
      live("span", () => {
        const graded = row.scores[group.number] ?? null;
        const isStale =
          key(row) === null && row.attention.includes("stale-hand-mark") && graded !== null;
        return isStale
          ? [graded, el("small.quiet", {}, " earlier")]
          : [key(row), key(row) !== graded && el("small.quiet", {}, " typed")];
      });
    return { title: group.name, key, cell };
  });
  return [
    { title: "Student", key: nameOf, cell: (row) => studentLink(row, { at: "" }) },
    // Without names, the first column holds the ids already.
    ...ifAny("ID", (row) => row.name && row.id),
    { title: "Mark", key: (row) => row.score, cell: markCell },
    ...byHand,
    ...ifAny("Section", (row) => row.section),
    ...ifAny("Login", (row) => (row.logins[0] === row.id ? undefined : row.logins[0])),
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
      key: (row) => flagsOf(row, data).join() || null,
      cell: (row) => flagsCell(row, data),
    },
  ];
}

/** Only what the table shows, so that a reader can see why a row was found. @param {Row} row @param {ClassData} data */
function searchTextOf(row, data) {
  const { id, name, logins, section, status } = row;
  return [
    id,
    name,
    logins[0],
    section,
    STATUSES[status].label,
    faultsOf(row, data),
    ...flagsOf(row, data),
  ].join(" ");
}

/** @param {ClassData} data */
function filterChooser(data) {
  const names = [
    ...FLAG_FILTERS.keys(),
    ...Object.keys(STATUSES).map((status) => `status:${status}`),
  ];
  const options = names
    .map((name) => ({ name, ...filterNamed(name, data) }))
    .filter(({ test }) => data.rows.some(test))
    .map(({ name, label }) => /** @type {[string, string]} */ ([name, label]));
  return chooser("Filter the class", [["", "Filter…"], ...options], (filter) => {
    location.hash = addressWith({ filter, at: "" });
  });
}

class Roster {
  /** @param {ClassData} data */
  constructor(data) {
    this.data = data;
    this.words = data.rows.map((row) => searchWordsOf(searchTextOf(row, data)));
    this.columns = rosterColumns(data);
    /** @type {Row[]} Those that match the search. */
    this.found = [];
    /** @type {Row[]} Those of them that are in the section and the filter, in the order shown. */
    this.rows = [];
    /** The parts of the address that chose them. */
    this.chosenBy = "";

    this.search = /** @type {HTMLInputElement} */ (
      el("input", {
        type: "search",
        placeholder: "Search the table ( / )",
        "aria-label": "Search the class",
        input: () => this.amend({ search: this.search.value }),
        keydown: (event) => this.onSearchKey(/** @type {KeyboardEvent} */ (event)),
      })
    );
    this.filters = filterChooser(data);
    this.chip = link("a.chip", { filter: "", at: "" });
    this.tally = el("p.quiet", { role: "status" });
    this.unseen = el("p.unseen");
    this.headings = this.columns.map(({ title }) =>
      el("th", { scope: "col" }, el("button", { click: () => this.sortBy(title) }, title)),
    );
    this.body = el("tbody", {
      keydown: (event) => this.onKey(/** @type {KeyboardEvent} */ (event)),
      keyup: (event) => this.remember(event),
      pointerdown: (event) => this.remember(event),
      click: (event) => this.onClick(event),
    });
    this.more = el("button.more", { click: () => this.showMore() });
    const table = el("table", {}, el("thead", {}, el("tr", {}, this.headings)), this.body);
    const header = el(
      "header",
      {},
      el("h2", {}, "Students"),
      this.tally,
      this.chip,
      this.filters,
      this.search,
    );
    this.element = el(
      "div.stack",
      { id: "list" },
      markingCard(() => this.rows, data.handMarks),
      el("section.card", { id: "roster" }, header, longTable(table), this.unseen, this.more),
    );
  }

  /** @param {Changes} changes */
  amend(changes) {
    amendAddress({ ...changes, at: "" });
    this.draw();
  }

  /** @returns {{column: Column, falling: boolean}} */
  order() {
    const { sort } = readAddress();
    const column = this.columns.find(({ title }) => sort === title || sort === `-${title}`);
    return {
      column: column ?? this.columns[0],
      falling: Boolean(column) && sort !== column?.title,
    };
  }

  /** @param {string} title */
  sortBy(title) {
    const { column, falling } = this.order();
    this.amend({ sort: column.title === title && !falling ? `-${title}` : title });
  }

  /** @param {Row[]} rows */
  sorted(rows) {
    const { column, falling } = this.order();
    const { filter, sort } = readAddress();
    const inSets = filter === "reason:identical-files" && !sort;
    const keyed = rows.map((row) => ({ row, key: column.key(row) }));
    keyed.sort(({ key: a }, { key: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      const order = typeof a === "number" ? a - Number(b) : NAME_ORDER.compare(a, String(b));
      return falling ? -order : order;
    });
    if (inSets) keyed.sort((a, b) => setOf(a.row, this.data) - setOf(b.row, this.data));
    return keyed.map(({ row }) => row);
  }

  /** Sets the rows from the address. They keep their order while a marker types points. */
  choose() {
    const { section, filter, search, sort } = readAddress();
    const chosenBy = JSON.stringify([section, filter, search, sort]);
    if (chosenBy === this.chosenBy) return;
    const sought = wordsOf(search);
    const { test } = filterNamed(filter, this.data);
    this.chosenBy = chosenBy;
    // "Ana Lee" means her, and not Anabel Leeson too.
    const named = sought.length > 1 ? rowsCalled(search, this.data.rows) : [];
    this.found = named.length
      ? named
      : this.data.rows.filter((_, i) => matchesSearch(this.words[i], sought));
    this.rows = this.sorted(this.found.filter((row) => isInSection(row, section) && test(row)));
  }

  /** Why a search shows fewer students than it found, or why the table is empty. @returns {Child[]} */
  unseenReason() {
    const { section, filter, search } = readAddress();
    const limits = [section, filter && filterNamed(filter, this.data).label].filter(Boolean);
    const within = limits.map((limit) => `“${limit}”`).join(" and ");
    const count = this.found.length - this.rows.length;
    const everyone = (/** @type {string} */ label) =>
      link("a", { section: "", filter: "", at: "" }, label);
    if (search && count > 0)
      return [
        `${counted(count, "student")} outside ${within} ${count === 1 ? "matches" : "match"} “${search}”. `,
        everyone("Search the whole class"),
      ];
    if (this.rows.length > 0) return [];
    if (search) return [`No word in the table starts with “${search}”.`];
    return within
      ? [`No student is in ${within}. `, everyone("Show everyone")]
      : ["There are no students."];
  }

  draw() {
    const { section, filter, search, open } = readAddress();
    const { label } = filterNamed(filter, this.data);
    const { column, falling } = this.order();
    this.choose();
    if (this.search.value !== search) this.search.value = search;
    this.filters.value = "";
    this.tally.textContent = `${this.rows.length} of ${this.data.rows.length}${section && `, in ${section}`}`;
    this.chip.hidden = !filter;
    this.chip.textContent = label;
    this.chip.ariaLabel = `Clear the filter: ${label}`;
    this.headings.forEach((heading, index) => {
      heading.ariaSort =
        this.columns[index] !== column ? "none" : falling ? "descending" : "ascending";
    });
    const reason = this.unseenReason();
    this.unseen.hidden = reason.length === 0;
    this.unseen.replaceChildren(el("span", {}, reason));
    this.body.replaceChildren();
    refresh(true);
    this.drawRows(open.split(" ").includes("rows") ? Infinity : ROWS_AT_ONCE);
  }

  /** @param {number} count How many rows the table should hold, at least. */
  drawRows(count) {
    for (const row of this.rows.slice(this.body.children.length, count)) {
      const cells = this.columns.map(({ cell }) => el("td", {}, cell(row)));
      this.body.append(el("tr", {}, cells));
    }
    const rest = this.rows.length - this.body.children.length;
    this.more.hidden = rest === 0;
    this.more.textContent = `Show the other ${rest}`;
  }

  showMore() {
    const first = this.body.children.length;
    amendAddress({ open: `${readAddress().open} rows`.trim() });
    this.drawRows(Infinity);
    this.focusRow(first);
  }

  reveal() {
    (this.chip.hidden ? this.search : this.chip).focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "start" });
  }

  /** @param {number} index */
  focusRow(index, scrolls = true) {
    this.drawRows(index + 1);
    this.body.children[index]?.querySelector("a")?.focus({ preventScroll: !scrolls });
  }

  /** So that a reload comes back to the row. @param {Event} event */
  remember({ target }) {
    const row = this.rows[/** @type {Element} */ (target).closest("tr")?.sectionRowIndex ?? -1];
    if (row) amendAddress({ at: String(this.data.rows.indexOf(row)) });
  }

  /** @param {Event} event */
  onClick(event) {
    const target = /** @type {Element} */ (event.target);
    if (!target.closest("a") && !String(getSelection()))
      target.closest("tr")?.querySelector("a")?.click();
  }

  /** @param {KeyboardEvent} event */
  onSearchKey(event) {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    this.focusRow(0);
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

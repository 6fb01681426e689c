// Starts the page, and draws the class or one student as the address changes.

/** @param {ClassData} data */
function sectionChooser(data) {
  const sections = [...new Set(data.rows.flatMap((row) => row.section ?? []))].sort(
    NAME_ORDER.compare,
  );
  const options = sections.map((name) => /** @type {[string, string]} */ ([name, name]));
  const select = chooser("Section", [["", "All sections"], ...options], (section) => {
    location.hash = addressWith({ section, student: "", at: "" });
  });
  select.id = "section";
  select.hidden = sections.length === 0;
  return select;
}

/** @param {string} selector */
function follow(selector) {
  const element = document.querySelector(selector);
  if (element instanceof HTMLElement) element.click();
}

class Page {
  constructor() {
    this.data = readClass();
    takeOldMarks(this.data.handMarks);
    this.roster = new Roster(this.data);
    this.section = sectionChooser(this.data);
    this.overview = el("div.stack");
    this.notFound = el("p.callout.caution", { id: "not-found", role: "alert" });
    this.classPane = el(
      "div.stack",
      { id: "class" },
      this.notFound,
      this.overview,
      this.roster.element,
    );
    this.studentPane = el("div.stack", { id: "student" });
    /** @type {?Address} The one that is drawn. */
    this.address = null;
    /** Whether the next student opens with the keyboard in the marking form. */
    this.isMarking = false;
    /** @type {() => Record<string, () => void>} The open student's keys for marking. */
    this.markingActions = () => ({});
  }

  /** The one whom the address names by id, login or name. If there is not just one, it says so. */
  findStudent() {
    const { student } = readAddress();
    const exact = this.data.rows.filter((row) => row.id === student);
    const found = exact.length || !student ? exact : rowsCalled(student, this.data.rows);
    const words = found.length
      ? [
          `“${student}” could be `,
          ...studentLinks(
            found.map((row) => ({ ...row, name: `${nameOf(row)} (${row.id})` })),
            20,
            {},
          ),
          ".",
        ]
      : [`No student has the id, login or name “${student}”.`];
    this.notFound.hidden = !student || found.length === 1;
    this.notFound.replaceChildren(el("span", {}, words));
    if (student) amendAddress({ student: found.length === 1 ? found[0].id : "" });
    return found.length === 1 ? found[0] : undefined;
  }

  route() {
    const before = this.address;
    const opened = this.findStudent();
    const address = (this.address = readAddress());
    // The browser itself scrolls back to where it was on a page that it has shown before.
    const isNew = !history.state;
    history.replaceState("shown", "");
    this.isMarking ||= Boolean(
      document.activeElement?.matches(
        "#hand :is(input, textarea, .items, .item), #marking :is(input, .start)",
      ),
    );
    this.section.value = address.section;
    if (address.section !== before?.section) {
      const rows = this.data.rows.filter((row) => isInSection(row, address.section));
      this.overview.replaceChildren(...overview(rows, this.data));
    }
    this.roster.choose();
    this.classPane.hidden = Boolean(opened);
    this.studentPane.hidden = !opened;
    if (opened) this.showStudent(opened, isNew);
    else this.showClass(address, before, isNew);
  }

  /** @param {Row} row @param {boolean} isNew */
  showStudent(row, isNew) {
    const view = studentView(row, this.roster.rows, this.data);
    this.studentPane.replaceChildren(view.element);
    this.markingActions = view.actions;
    if (isNew) scrollTo(0, 0);
    revealFirstFinding();
    required("#verdict h2").focus({ preventScroll: true });
    if (this.isMarking) view.actions().m?.();
    this.isMarking = false;
  }

  /** @param {Address} address @param {?Address} before @param {boolean} isNew */
  showClass(address, before, isNew) {
    const { rows } = this.data;
    const place =
      (!isNew && rows.find((row) => row.id === before?.student)) || rows[parseInt(address.at)];
    const isOnlyNewSection =
      address.section !== before?.section && address.filter === before?.filter;
    this.isMarking = false;
    this.studentPane.replaceChildren();
    refresh();
    this.roster.draw();
    if (place) amendAddress({ at: String(rows.indexOf(place)) });
    if (!this.notFound.hidden) scrollTo(0, 0);
    else if (place) this.roster.focusRow(this.roster.rows.indexOf(place), isNew);
    else if (isNew && before && !isOnlyNewSection) this.roster.reveal();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (
      event.target instanceof Element &&
      event.target.matches("input, textarea, #hand select, .new-item *")
    )
      return;
    /** @type {Record<string, () => void>} */
    const actions = this.studentPane.hidden
      ? {
          "/": () => this.roster.search.focus(),
          m: () => {
            this.isMarking = Boolean(document.querySelector("#marking .start"));
            follow("#marking .start");
          },
        }
      : {
          Escape: () => follow("#student a[rel=up]"),
          p: () => follow("#student a[rel=prev]"),
          n: () => follow("#student a[rel=next]"),
          ...this.markingActions(),
        };
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  }
}

function startPage() {
  const page = new Page();
  required("#masthead").append(page.section, themeButton());
  required("main").append(page.classPane, page.studentPane);
  // Unlike "hashchange", this comes before the browser scrolls back.
  addEventListener("popstate", () => page.route());
  addEventListener("keydown", (event) => page.onKey(event));
  addEventListener("storage", () => {
    page.data.handMarks.typed.load();
    refresh();
  });
  addEventListener("beforeprint", () => page.roster.drawRows(Infinity));
  for (const type of ["pointerover", "focusin", "click"]) addEventListener(type, refreshLink, true);
  page.route();
}

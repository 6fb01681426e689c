// Starts the page, and switches between the class and one student as the address changes.

/** The page follows the system's theme until this is pressed. */
function themeButton() {
  const { style } = document.documentElement;
  const click = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
  };
  return el("button.button", { id: "theme", click }, "Switch theme");
}

/** @param {Row[]} rows @returns {Row|undefined} */
function addressedRow(rows) {
  const id = new URLSearchParams(location.hash.slice(1)).get("student");
  return rows.find((row) => row.id === id);
}

/** @param {KeyboardEvent} event @param {Roster} roster */
function onShortcut(event, roster) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === roster.search) {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    roster.focusRow(0);
  } else if (required("#student").hidden) {
    if (event.key !== "/") return;
    event.preventDefault();
    roster.search.focus();
  } else {
    const rel = new Map([
      ["Escape", "up"],
      ["p", "prev"],
      ["n", "next"],
    ]).get(event.key);
    const link = rel && document.querySelector(`#student a[rel=${rel}]`);
    if (link instanceof HTMLElement) link.click();
  }
}

function startPage() {
  const data = readClass();
  const roster = new Roster(data);
  const classPane = el(
    "div.stack",
    { id: "class" },
    overview(data, (filter) => roster.setFilter(filter)),
    roster.element,
  );
  const studentPane = el("div.stack", { id: "student" });
  /** @type {Row|undefined} */
  let opened;

  function route() {
    const previous = opened;
    opened = addressedRow(data.rows);
    classPane.hidden = Boolean(opened);
    studentPane.hidden = !opened;
    studentPane.replaceChildren(...(opened ? studentView(opened, roster.rows, data) : []));
    if (opened) {
      scrollTo(0, 0);
      revealFirstFinding();
      required("#verdict h2").focus({ preventScroll: true });
    } else if (previous) {
      roster.focusRow(roster.rows.indexOf(previous));
    }
  }

  required("#masthead").append(themeButton());
  required("main").append(classPane, studentPane);
  addEventListener("hashchange", route);
  addEventListener("keydown", (event) => onShortcut(event, roster));
  route();
}

// One student's view, built when it is opened.

/**
 * A visit to a student outside the list, such as one with identical files, keeps the place in it.
 * @param {Row} row @param {Row[]} order The rows as the class table has them. @param {ClassData} data
 */
function placeInList(row, order, data) {
  const { at } = readAddress();
  return at && order.includes(data.rows[Number(at)]) ? data.rows[Number(at)] : row;
}

/** @param {Row} row @param {Row[]} order @param {ClassData} data */
function studentNavigation(row, order, data) {
  const place = placeInList(row, order, data);
  const index = order.indexOf(place);
  /** @param {Changes} changes @param {string} rel @param {string} label @param {string} key */
  const button = (changes, rel, label, key) => {
    const element = link("a.button", changes, label, el("kbd", {}, key));
    element.setAttribute("rel", rel);
    return element;
  };
  /** @param {Row|undefined} other @param {string} rel @param {string} label @param {string} key */
  const step = (other, rel, label, key) =>
    index >= 0 && other && button({ student: other.id, at: "" }, rel, label, key);
  const { filter } = readAddress();
  const position = [
    filter && `${filterNamed(filter, data).label}: `,
    index >= 0 ? `${index + 1} of ${order.length}` : "not in the list",
    place !== row && [", where you left ", studentLink(place, { at: "" })],
  ];
  return el(
    "nav",
    { "aria-label": "Students" },
    button({ student: "", at: String(data.rows.indexOf(place)) }, "up", "Back to the class", "Esc"),
    el("span.quiet", {}, position.flat()),
    step(order[index - 1], "prev", "Previous", "p"),
    step(order[index + 1], "next", "Next", "n"),
  );
}

/** @param {Row} row @param {Student} student */
function heldCallout(row, student) {
  if (!row.held) return false;
  const facts = row.held.map((fact) => el("li", {}, prose(fact)));
  const command = el("code.command", {}, student.release);
  return el(
    "div.callout.bad.staff",
    { id: "held" },
    el("b", {}, reasonLabel("held")),
    el("ul", {}, facts),
    el("p", {}, "To let it go up as it is, run ", command, " in this folder."),
  );
}

/** @param {Row} row @param {Student} student @param {Row[]} order @param {ClassData} data */
function studentHeading(row, student, order, data) {
  const twins = data.rows.filter((other) => row.set && other !== row && other.set === row.set);
  const at = String(data.rows.indexOf(placeInList(row, order, data)));
  const reasons = reasonsOf(row)
    .filter((reason) => reason !== row.status && reason !== "held")
    .map((reason) =>
      el(
        "li",
        {},
        reasonLabel(reason),
        reason === "identical-files" &&
          twins.length > 0 && [": ", ...studentLinks(twins, 20, { at })],
      ),
    );
  const soFar = student.groups.some((group) => group.awaited) ? " so far" : "";
  const mark =
    row.score === null
      ? el("p.figure.quiet", {}, "No mark")
      : el("p.figure", {}, row.score, el("small.quiet", {}, ` / ${row.max_score}${soFar}`));
  return el(
    "section.card",
    { id: "verdict" },
    el(
      "header",
      {},
      el(
        "div",
        {},
        el("h2", { tabindex: -1 }, nameOf(row)),
        el(
          "p.facts",
          {},
          statusBadge(row.status),
          el(
            "span.quiet",
            {},
            [row.name && row.id, row.logins[0] !== row.id && row.logins[0], row.section]
              .filter(Boolean)
              .join(" · "),
          ),
          row.late && el("span.tag", {}, "late"),
        ),
      ),
      mark,
    ),
    student.error &&
      el("p.callout.bad", {}, el("b", {}, "What went wrong: "), prose(student.error)),
    heldCallout(row, student),
    reasons.length > 0 &&
      el("div.callout.caution.staff", {}, el("b", {}, "Needs a look"), el("ul", {}, reasons)),
  );
}

/** @param {Row} row @param {Student} student */
function hintCard(row, student) {
  const { hint } = student;
  if (!hint) return false;
  const outcome = hint.makes_it_compile ? "makes it compile" : "makes every case pass";
  const mark =
    hint.score !== undefined &&
    ` It would then get ${hint.score} / ${row.max_score}, before any penalty.`;
  const edit = [
    el("tr.actual", {}, el("th", { scope: "row" }, "now"), el("td", {}, hint.before?.trim())),
    el(
      "tr.expected",
      {},
      el("th", { scope: "row" }, "edited"),
      el("td", {}, hint.after?.trim() || "(nothing)"),
    ),
  ];
  const accept = el("code.command", {}, student.accept_hint);
  const element = card(
    "hint",
    "One edit mends it",
    "The student is told only the line",
    el("p", {}, "A small change at ", placeLink(hint, student), ` ${outcome}.`, mark),
    hint.after !== undefined && [
      el("table.diff", {}, edit),
      el("p.quiet", {}, "To accept it as a repair, run ", accept, " in this folder."),
    ],
  );
  element.classList.add("staff");
  return element;
}

/** @param {string} difference */
function repairCard(difference) {
  const sides = new Map([
    ["-", "tr.actual"],
    ["+", "tr.expected"],
  ]);
  const lines = difference
    .trimEnd()
    .split("\n")
    .map((line) => el(sides.get(line[0]) ?? "tr", {}, el("td", {}, line)));
  return card("repair", "Repair", "It was marked with this change", el("table.diff", {}, lines));
}

/** @param {Student} student */
function provenanceCard(student) {
  const { cases, failed_cases: named } = student;
  const unnamed = student.failed_count - named.length;
  /** @type {[string, Child, boolean?][]} The last is true of what a student must not be shown. */
  const facts = [
    ["File", student.source_path, true],
    ["Submitted", student.submitted_at],
    [
      "Cases",
      cases.total > 0 && `${cases.total}, of which ${cases.under_valgrind} ran under Valgrind`,
    ],
    ["Failed", named.join(", ") + (unnamed ? ` and ${unnamed} more` : ""), true],
    [
      "Hint",
      student.hint_sought && !student.hint && student.failed_count > 0 && "No small edit mends it",
    ],
    ["Reading", student.reading],
    ["Seed", student.seed, true],
    ["Tools", student.tools.join(", ")],
    ["Containment", student.containment.join(", ")],
    ["SHA-256", student.source_sha256],
    [
      "Replay",
      student.files.length > 0 && el("span", {}, el("code", {}, student.replay), " in this folder"),
      true,
    ],
  ];
  const items = facts
    .filter(([, value]) => value)
    .map(([label, value, isSecret]) =>
      el(isSecret ? "div.staff" : "div", {}, el("dt.quiet", {}, label), el("dd", {}, value)),
    );
  return card("provenance", "How it was graded", "", el("dl", {}, items));
}

/**
 * @param {Row} row @param {Row[]} order @param {ClassData} data
 * @returns {{element: HTMLElement, actions: () => Record<string, () => void>}} With its keys for marking.
 */
function studentView(row, order, data) {
  const { handMarks } = data;
  const student = readStudent(data.rows.indexOf(row));
  const source = student.files.length > 0 && sourceCard(student, data);
  const listing = source && /** @type {HTMLElement} */ (source.querySelector(".listing"));
  const lines =
    listing && row.score !== null ? new LineComments(listing, row, student, handMarks) : undefined;
  const form =
    lines || handMarks.canBeMarked(row)
      ? new MarkingForm(row, order, placeInList(row, order, data), handMarks)
      : undefined;
  const results = el(
    "div.stack",
    {},
    studentNavigation(row, order, data),
    studentHeading(row, student, order, data),
    form?.element,
    marksCard(row, student, data),
    student.repair_diff && repairCard(student.repair_diff),
    hintCard(row, student),
    studentNotes(row, data, handMarks.notes),
    student.findings.map((finding, index) => findingCard(finding, index, student, data)),
    row.status !== "missing" && provenanceCard(student),
  );
  return {
    element: el("div.columns", {}, results, source),
    actions: () => form?.actions(lines) ?? {},
  };
}

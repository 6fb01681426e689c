// One student's view, built when it is opened.

/** @param {Row} row @param {Row[]} order The rows as the class table has them. */
function studentNavigation(row, order) {
  const index = order.indexOf(row);
  /** @param {Row|undefined} other @param {string} rel @param {string} label @param {string} key */
  const step = (other, rel, label, key) =>
    index >= 0 &&
    other &&
    el("a.button", { href: studentAddress(other), rel }, label, el("kbd", {}, key));
  return el(
    "nav",
    { "aria-label": "Students" },
    el("a.button", { href: "#", rel: "up" }, "Back to the class", el("kbd", {}, "Esc")),
    el("span.quiet", {}, index >= 0 && `${index + 1} of ${order.length}`),
    step(order[index - 1], "prev", "Previous", "p"),
    step(order[index + 1], "next", "Next", "n"),
  );
}

/** @param {Row} row @param {Student} student @param {ClassData} data */
function studentHeading(row, student, data) {
  const twins = row.hash
    ? data.rows.filter((other) => other !== row && other.hash === row.hash)
    : [];
  const reasons = row.attention.map((reason) =>
    el(
      "li",
      {},
      REASONS.get(reason),
      reason === "identical-files" && twins.length > 0 && [": ", ...studentLinks(twins, 10)],
    ),
  );
  const mark =
    row.score === null
      ? el("p.figure.quiet", {}, "No mark")
      : el("p.figure", {}, row.score, el("small.quiet", {}, ` / ${row.max_score}`));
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
          row.name && el("span.quiet", {}, row.id),
          row.late && el("span.tag", {}, "late"),
        ),
      ),
      mark,
    ),
    student.error && el("p.callout.bad", {}, el("b", {}, "What went wrong: "), student.error),
    reasons.length > 0 &&
      el("div.callout.caution", {}, el("b", {}, "Needs a look"), el("ul", {}, reasons)),
  );
}

/** @param {Group} group */
function groupLine(group) {
  const { score, max_score: most } = group;
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, group.name, group.hidden && el("span.tag", {}, "hidden")),
    el("td", {}, meter(score, most, score < most ? "accent" : "good")),
    el("td.points", {}, el("b", {}, score), el("span.quiet", {}, ` / ${most}`)),
    el("td.quiet", {}, group.remark),
  );
}

/** @param {string} name @param {number} points @param {?string} reason */
function correctionLine(name, points, reason) {
  return el(
    "tr",
    {},
    el("th", { scope: "row", colspan: 2 }, name),
    el("td.points", {}, el("b", {}, points > 0 ? `+${points}` : points)),
    el("td.quiet", {}, reason),
  );
}

/** @param {Row} row @param {Student} student */
function marksCard(row, student) {
  const { penalty, adjustment } = student;
  const lines = ran(row) ? student.groups.map(groupLine) : [];
  if (penalty) lines.push(correctionLine("penalty", -penalty, "right answers in the wrong text"));
  if (adjustment) lines.push(correctionLine("adjustment", adjustment.points, adjustment.reason));
  return lines.length > 0 && card("marks", "Marks", "", el("table", {}, lines));
}

/** @param {Student} student */
function provenanceCard(student) {
  const { cases, failed_cases: named } = student;
  const unnamed = student.failed_count - named.length;
  const facts = [
    ["File", student.source_path],
    ["Submitted", student.submitted_at],
    [
      "Cases",
      cases.total > 0 && `${cases.total}, of which ${cases.under_valgrind} ran under Valgrind`,
    ],
    ["Failed", named.join(", ") + (unnamed ? ` and ${unnamed} more` : "")],
    ["Reading", student.reading],
    ["Seed", student.seed],
    ["Tools", student.tools.join(", ")],
    ["Containment", student.containment.join(", ")],
    ["SHA-256", student.source_sha256],
    ["Replay", student.source && el("span", {}, el("code", {}, student.replay), " in this folder")],
  ];
  const items = facts
    .filter(([, value]) => value)
    .map(([label, value]) => el("div", {}, el("dt.quiet", {}, label), el("dd", {}, value)));
  return card("provenance", "How it was graded", "", el("dl", {}, items));
}

/** @param {Row} row @param {Row[]} order @param {ClassData} data @returns {HTMLElement[]} */
function studentView(row, order, data) {
  const student = readStudent(data.rows.indexOf(row));
  const findings = student.findings.map((finding) => findingCard(finding, data));
  const results = el(
    "div.stack",
    {},
    findings,
    marksCard(row, student),
    row.status !== "missing" && provenanceCard(student),
  );
  return [
    studentNavigation(row, order),
    studentHeading(row, student, data),
    el("div.columns", {}, results, student.source && sourceCard(student, data)),
  ];
}

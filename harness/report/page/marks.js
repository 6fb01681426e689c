// A student's marks, with each loss tied to the finding that caused it.

/** @param {string|undefined} group None for the penalty for wrong text. @param {Student} student @param {ClassData} data */
function lossesOf(group, student, data) {
  const items = student.findings.flatMap((finding, index) =>
    (finding.charges ?? [])
      .filter((charge) => charge.group === group)
      .map(({ points, scaled }) => {
        const where = finding.line ? `, ${placeText(finding, student)}` : "";
        const click = () => reveal(`finding-${index}`);
        return el(
          "li",
          {},
          el("b", {}, signed(-points)),
          " ",
          el("button.link", { click }, data.kind_titles[finding.kind], where),
          scaled && el("span.quiet", {}, ": these points rise as more cases pass"),
        );
      }),
  );
  return items.length > 0 && el("ul.losses", {}, items);
}

/** A group's items, or else all that was said of no line. @param {string|undefined} group @param {Student} student */
function commentsOn(group, student) {
  const items = (student.comments ?? [])
    .filter((it) => it.group === group && (group || it.source_line === undefined))
    .map((it) =>
      el(
        "li",
        {},
        it.points !== undefined && [el("b", {}, signed(it.points)), " "],
        prose(it.text ?? ""),
        " ",
        placeLink(it, student),
      ),
    );
  return items.length > 0 && el("ul.losses", {}, items);
}

/** @param {Child[]} name @param {Child[]} points @param {Child[]} reasons */
function markLine(name, points, reasons) {
  return el(
    "li",
    {},
    el("span.name", {}, name),
    el("span.points", {}, points),
    el("div.reasons-for", {}, reasons),
  );
}

/** @param {Group} group @param {Student} student @param {ClassData} data */
function groupLine(group, student, data) {
  const { score, max_score: most } = group;
  const losses = lossesOf(group.name, student, data);
  // For a group without cases, the remark only sums up its losses.
  const remark = (group.total > 0 || !losses) && el("p.quiet", {}, prose(group.remark));
  return markLine(
    [
      group.name,
      group.hidden && el("span.tag", {}, "hidden"),
      group.bonus && el("span.tag", {}, "bonus"),
    ],
    [el("b", {}, group.awaited ? "?" : score), el("span.quiet", {}, ` / ${most}`)],
    [remark, losses, commentsOn(group.name, student)],
  );
}

/** @param {Row} row @param {Student} student @param {ClassData} data */
function marksCard(row, student, data) {
  if (row.score === null) return false;
  const lines = student.groups
    .filter((group) => ran(row) || group.by_hand)
    .map((group) => groupLine(group, student, data));
  if (!ran(row)) {
    const most = student.groups.reduce(
      (left, group) => left - (group.by_hand ? group.max_score : 0),
      row.max_score,
    );
    const reason = el(
      "button.link",
      { click: () => reveal("finding-0") },
      "It does not compile, so no case was run",
    );
    lines.unshift(
      markLine(
        ["program"],
        [el("b", {}, 0), el("span.quiet", {}, ` / ${toOnePlace(most)}`)],
        [reason],
      ),
    );
  }
  const corrections = student.corrections.map(({ name, points, reason }, index) => {
    const losses = index === 0 && Boolean(student.penalty) && lossesOf(undefined, student, data);
    return markLine(
      [name],
      [el("b", {}, signed(points))],
      [el("p.quiet", {}, prose(reason)), losses],
    );
  });
  const said = commentsOn(undefined, student);
  return card(
    "marks",
    "Marks",
    "",
    el("ul", {}, lines, corrections, said && markLine(["marker"], [], [said])),
  );
}

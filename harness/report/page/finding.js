// One finding: its words, and the view or the diff that shows it.

const SHADES = 8;

/** Larger numbers get deeper shades, so that equal cells look alike. @param {string} text */
function shadeOf(text) {
  const size = Math.abs(Number(text));
  return size >= 1 ? Math.min(SHADES, Math.floor(Math.log2(size))) : 0;
}

/** @param {Table} table @param {number} index */
function viewCell(table, index) {
  const text = table.cells[index];
  const marked = table.marked.includes(index);
  const faint = table.faint.includes(index);
  const cell = el(
    "td",
    { style: `--shade: ${shadeOf(text) / SHADES}` },
    text,
    marked && el("span.spoken", {}, " (differs)"),
  );
  cell.classList.toggle("marked", marked);
  cell.classList.toggle("faint", faint);
  cell.classList.toggle("long", text.length > 3);
  return cell;
}

/** @param {Table} table */
function viewTable(table) {
  const rows = [];
  for (let start = 0; start < table.cells.length; start += table.columns) {
    const cells = Array.from({ length: table.columns }, (_, i) => viewCell(table, start + i));
    rows.push(el("tr", {}, cells));
  }
  const footer = table.footer_marked
    ? el("p.marked", {}, "≠ ", table.footer)
    : el("p", {}, table.footer);
  return el(
    "figure",
    {},
    el("figcaption", {}, table.caption),
    el("table", {}, rows),
    table.footer && footer,
  );
}

/** @param {DiffRow} row */
function diffLine(row) {
  const labels = row.paired
    ? { both: "", expected: "expected", actual: "printed" }
    : { both: "", expected: "missing", actual: "extra" };
  return el(
    `tr.${row.side}`,
    {},
    el("th", { scope: "row" }, labels[row.side]),
    el("td.number", {}, row.number),
    el("td", {}, row.text),
  );
}

/** @param {string} label @param {string} text */
function quoted(label, text) {
  return el("div.quoted", {}, el("h4", {}, label), el("pre", {}, text || "(nothing)"));
}

/** @param {Finding} finding @param {ClassData} data @returns {Child[]} */
function evidence(finding, data) {
  const { view, diff, input, actual } = finding;
  if (view) return [el("div.view", {}, view.map(viewTable))];
  return [
    input !== undefined && quoted("Input", input),
    finding.passing_input !== undefined &&
      quoted("A similar input that passes", finding.passing_input),
    actual !== undefined && quoted("Output", actual),
    diff &&
      el(
        "div.quoted",
        {},
        el("h4", {}, `Output (${data.diff_legend})`),
        el("table.diff", {}, diff.rows.map(diffLine)),
        diff.more && el("p.quiet", {}, "More lines differ."),
      ),
  ];
}

/** @param {Finding} finding */
function findingTone(finding) {
  return finding.kind === "note" ? "plain" : finding.kind === "function" ? "caution" : "bad";
}

/** @param {Place} place @param {Student} student */
function placeText(place, student) {
  const inFirst = student.files.length === 1 && fileOf(place, student) === student.files[0];
  return inFirst || !place.file ? `line ${place.line}` : `${place.file}:${place.line}`;
}

/** It leads to the line, if the page has that file. @param {Place} place @param {Student} student */
function placeLink(place, student) {
  if (!place.line) return false;
  if (!fileOf(place, student)) return el("span", {}, placeText(place, student));
  const click = () => reveal(lineId(place, student));
  return el("button.link", { click }, placeText(place, student));
}

/** @param {Finding} finding @param {Student} student @returns {Child[]} */
function scene(finding, student) {
  const values = finding.values?.map(({ text }) => text).join(", ");
  const calls = (finding.calls ?? []).map((call) =>
    el(
      "p",
      {},
      "In ",
      el("code", {}, call.call),
      call.line ? ", called from " : "",
      placeLink(call, student),
    ),
  );
  return [values && el("p", {}, "Here: ", el("code", {}, values)), ...calls];
}

/** @param {Step[]} steps @param {Student} student */
function stepsTable(steps, student) {
  const rows = steps.map((step) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, placeLink(step, student)),
      el("td", {}, el("code", {}, step.code)),
      el("td", {}, step.text),
    ),
  );
  return el("div.quoted", {}, el("h4", {}, "Steps that led there"), el("table.steps", {}, rows));
}

/** @param {Finding} finding @param {number} index @param {Student} student @param {ClassData} data */
function findingCard(finding, index, student, data) {
  const { count, hint } = finding;
  const origin = [count && counted(count, "case"), finding.case].filter(Boolean).join(" · ");
  return el(
    "article.card.finding",
    { id: `finding-${index}`, tabindex: -1 },
    el(
      "header",
      {},
      el(`h3.badge.${findingTone(finding)}`, {}, data.kind_titles[finding.kind]),
      finding.part && el("b", {}, finding.part),
      placeLink(finding, student),
      finding.cost_text && el(finding.cost ? "b.cost" : "span.cost", {}, finding.cost_text),
      finding.diagnosis && el("code.tag", {}, finding.diagnosis),
      el("span.quiet", {}, origin),
    ),
    el("p.message", {}, prose(finding.message)),
    finding.source_line && el("pre", {}, finding.source_line.trim()),
    scene(finding, student),
    finding.detail && el("pre.detail", { tabindex: 0 }, finding.detail),
    hint && el("p.callout.accent", {}, el("b", {}, "Advice: "), prose(hint)),
    finding.command_line && quoted("Command line", finding.command_line),
    evidence(finding, data),
    finding.steps && stepsTable(finding.steps, student),
    finding.command && el("pre.command", {}, finding.command),
  );
}

// A student's source, with each finding under its line.

const C_TOKEN = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|$))/,
    /(?<literal>"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|\b\d[\w.]*)/,
    /(?<keyword>#\w+|\b(?:bool|break|case|char|const|continue|default|do|double|else|enum|float|for|goto|if|int|long|return|short|sizeof|static|struct|switch|typedef|unsigned|void|while)\b)/,
  ]
    .map((part) => part.source)
    .join("|"),
  "g",
);

/** @param {string} source @returns {Child[][]} The pieces of each line. */
function highlightedLines(source) {
  /** @type {Child[][]} */
  const lines = [[]];
  /** @param {string} text @param {string} [kind] */
  const add = (text, kind) =>
    text.split("\n").forEach((piece, i) => {
      if (i > 0) lines.push([]);
      lines[lines.length - 1].push(kind ? el(`span.${kind}`, {}, piece) : piece);
    });
  let end = 0;
  for (const { 0: text, index, groups = {} } of source.matchAll(C_TOKEN)) {
    add(source.slice(end, index));
    add(
      text,
      Object.keys(groups).find((kind) => groups[kind]),
    );
    end = index + text.length;
  }
  add(source.slice(end));
  return lines;
}

/** Scrolls the listing, and not the page, to the first line that has a finding. */
function revealFirstFinding() {
  const line = document.querySelector(".listing .flagged");
  if (!(line instanceof HTMLElement)) return;
  const listing = required(".listing");
  const top = line.getBoundingClientRect().top - listing.getBoundingClientRect().top;
  listing.scrollTop = top - listing.clientHeight / 4;
}

/** @param {string} id Of a line or a finding. */
function reveal(id) {
  const element = document.getElementById(id);
  element?.scrollIntoView({ block: "center" });
  element?.focus({ preventScroll: true });
}

/** A place in provided code has none. @param {Place} place @param {Student} student */
function fileOf(place, student) {
  const name = place.file ?? student.source_name;
  return student.files.find((file) => file.name === name);
}

/** @param {Place} place @param {Student} student */
function lineId(place, student) {
  return `line-${student.files.findIndex((file) => file === fileOf(place, student))}-${place.line}`;
}

/** @param {Child[]} pieces @param {Place} place @param {Student} student @param {ClassData} data */
function sourceLine(pieces, place, student, data) {
  const isHere = (/** @type {Place} */ other) =>
    other.line === place.line && fileOf(other, student)?.name === place.file;
  const remarks = student.findings
    .filter(isHere)
    .map((finding) =>
      el(
        `p.remark.${findingTone(finding)}`,
        {},
        el("b", {}, data.kind_titles[finding.kind], ": "),
        prose(finding.message),
      ),
    );
  const { hint } = student;
  if (hint?.after && isHere(hint)) {
    const edit = el("code", {}, hint.after.trim());
    remarks.push(el("p.remark.good.staff", {}, el("b", {}, "One edit mends it: "), edit));
  }
  return el(
    remarks.length ? "tr.flagged" : "tr",
    { id: lineId(place, student), tabindex: -1 },
    el("td.number", {}, place.line),
    el("td", {}, el("code", {}, pieces), remarks),
  );
}

/** @param {SourceFile} file @param {Student} student @param {ClassData} data */
function fileListing(file, student, data) {
  const lines = highlightedLines(file.text.replace(/\n$/, "")).map((pieces, i) =>
    sourceLine(pieces, { file: file.name, line: i + 1 }, student, data),
  );
  const remark = file.cut ? "Only the start of this long file" : counted(lines.length, "line");
  const heading = el("header", {}, el("h2", {}, file.name), el("p.quiet", {}, remark));
  return el("section", {}, heading, el("table", {}, lines));
}

/** @param {Student} student @param {ClassData} data */
function sourceCard(student, data) {
  const listing = el(
    "div.listing",
    { tabindex: 0, role: "region", "aria-label": "Source code" },
    student.files.map((file) => fileListing(file, student, data)),
  );
  return el("div.card", { id: "source" }, listing);
}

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
  listing.scrollTop = line.offsetTop - listing.clientHeight / 4;
}

/** @param {number} number */
function showSourceLine(number) {
  const line = document.getElementById(`line-${number}`);
  line?.scrollIntoView({ block: "center" });
  line?.focus({ preventScroll: true });
}

/** @param {Child[]} pieces @param {number} number @param {Finding[]} findings @param {ClassData} data */
function sourceLine(pieces, number, findings, data) {
  const remarks = findings.map((finding) =>
    el(
      `p.remark.${findingTone(finding)}`,
      {},
      el("b", {}, data.kind_titles[finding.kind], ": "),
      prose(finding.message),
    ),
  );
  return el(
    findings.length ? "tr.flagged" : "tr",
    findings.length ? { id: `line-${number}`, tabindex: -1 } : {},
    el("td.number", {}, number),
    el("td", {}, el("code", {}, pieces), remarks),
  );
}

/** @param {Student} student @param {ClassData} data */
function sourceCard(student, data) {
  const lines = highlightedLines(student.source.replace(/\n$/, "")).map((pieces, i) =>
    sourceLine(
      pieces,
      i + 1,
      student.findings.filter(({ line }) => line === i + 1),
      data,
    ),
  );
  const remark = student.source_cut
    ? "Only the start of this long file"
    : counted(lines.length, "line");
  const listing = el(
    "div.listing",
    { tabindex: 0, role: "region", "aria-label": "Source code" },
    el("table", {}, lines),
  );
  return card("source", student.source_name ?? "Source", remark, listing);
}

// The top of the page: the class at a glance. Choosing a bar or a line filters the class table.

const LIST_LENGTH = 6;
const BANDS = 10;
const LONG_SERIES = 50;

/** @typedef {(filter: Filter) => void} ShowRows */

/** @param {Row[]} rows @returns {number[]} The marks that were given, in rising order. */
function sortedScores(rows) {
  return rows.flatMap((row) => (row.score === null ? [] : [row.score])).sort((a, b) => a - b);
}

/** @param {Row[]} rows */
function maximumOf(rows) {
  return rows.reduce((most, row) => Math.max(most, row.max_score), 0);
}

/** @param {number} value */
function toOnePlace(value) {
  return String(Math.round(value * 10) / 10);
}

/** @param {Row[]} rows */
function figures(rows) {
  const scores = sortedScores(rows);
  const middle = (scores.length - 1) / 2;
  const median = (scores[Math.floor(middle)] + scores[Math.ceil(middle)]) / 2;
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const passed = rows.filter((row) => row.status === "passed").length;
  const missing = rows.filter((row) => row.status === "missing").length;
  const outOf = `out of ${maximumOf(rows)}`;
  const shown = [
    ["Students", rows.length, `${scores.length} marked, ${missing} missing`],
    ["Median", scores.length ? toOnePlace(median) : "–", outOf],
    ["Mean", scores.length ? toOnePlace(mean) : "–", outOf],
    ["Passed everything", passed, `${percent(passed, scores.length)}% of those marked`],
    ["Need a look", rows.filter((row) => reasonsOf(row).length).length, "for the reasons below"],
  ];
  const items = shown.map(([label, value, remark]) =>
    el("div", {}, el("dt", {}, label), el("dd.figure", {}, value), el("dd.quiet", {}, remark)),
  );
  return el("dl.card", { id: "figures" }, items);
}

/** Full marks have a band of their own. @param {Row} row @returns {?number} */
function bandOf(row) {
  return row.score === null ? null : Math.floor(percent(row.score, row.max_score) / BANDS);
}

/** @param {Row[]} rows @param {ShowRows} show */
function distribution(rows, show) {
  const step = maximumOf(rows) / BANDS;
  const counts = Array.from({ length: BANDS + 1 }, (_, band) =>
    rows.reduce((count, row) => count + Number(bandOf(row) === band), 0),
  );
  const tallest = Math.max(1, ...counts);
  const bars = counts.map((count, band) => {
    const [from, to] = [band, band + 1].map((edge) => toOnePlace(edge * step));
    const label = band === BANDS ? "Full marks" : `From ${from} to under ${to}`;
    return el(
      band === BANDS ? "button.full" : "button",
      {
        "aria-label": `${label}: ${counted(count, "student")}`,
        title: label,
        click: () => show({ label, test: (row) => bandOf(row) === band }),
      },
      el("span.count", {}, count || ""),
      el("span.bar", { style: `--share: ${count / tallest}` }),
      el("span.band", {}, band === BANDS ? from : `${from}+`),
    );
  });
  const remark = "Choose a bar to list its students";
  return card("distribution", "Marks", remark, el("div.histogram", {}, bars));
}

/** @param {Row[]} rows @param {string} reason */
function whoNeedsALook(rows, reason) {
  if (reason !== "identical-files") return studentLinks(rows, 3);
  const sets = groupedBy(rows, (row) => [row.hash ?? ""]);
  const others = sets.length > 1 && `; ${counted(sets.length - 1, "other set")}`;
  return [...studentLinks(sets[0][1], 3), others];
}

/** @param {Row[]} rows @param {ShowRows} show */
function needsALook(rows, show) {
  const found = new Map(groupedBy(rows, reasonsOf));
  const items = [...REASONS].map(([reason, label]) => {
    const matching = found.get(reason);
    const click = () => show({ label, test: (row) => reasonsOf(row).includes(reason) });
    return (
      matching &&
      el(
        "li",
        {},
        el("span.tally", {}, matching.length),
        el(
          "div",
          {},
          el("button.link", { click }, label),
          el("p.quiet", {}, whoNeedsALook(matching, reason)),
        ),
      )
    );
  });
  const body = found.size ? el("ul.reasons", {}, items) : el("p.empty", {}, "Nothing does.");
  return card("attention", "Needs a look", "", body);
}

/**
 * @typedef {{label: Child, value: Child, part: number, whole: number, title?: string}} Ranked
 * @param {Ranked[]} lines
 * @param {string} whenEmpty
 */
function ranking(lines, whenEmpty) {
  const items = lines.map(({ label, value, part, whole, title }) =>
    el(
      "li",
      title ? { title } : {},
      el("div", {}, el("span", {}, label), el("b", {}, value)),
      meter(part, whole),
    ),
  );
  return lines.length ? el("ol.ranking", {}, items) : el("p.empty", {}, whenEmpty);
}

/**
 * @param {Row[]} rows
 * @param {(row: Row) => string[]} keysOf
 * @param {(key: string) => {label: string, title?: string}} describe
 * @param {ShowRows} show
 * @returns {Ranked[]}
 */
function commonest(rows, keysOf, describe, show) {
  const sets = groupedBy(rows, keysOf).slice(0, LIST_LENGTH);
  return sets.map(([key, { length }]) => {
    const { label, title } = describe(key);
    const click = () => show({ label, test: (row) => keysOf(row).includes(key) });
    const button = el("button.link", { click }, label);
    return { label: button, value: length, part: length, whole: sets[0][1].length, title };
  });
}

/** @param {ClassData} data @param {ShowRows} show */
function misconceptionsCard(data, show) {
  const sentences = new Map(Object.entries(data.misconceptions));
  const describe = (/** @type {string} */ id) => ({
    label: idAsWords(id),
    title: sentences.get(id),
  });
  const lines = commonest(data.rows, misconceptionsOf, describe, show);
  return card(
    "misconceptions",
    "Commonest misconceptions",
    "Students who have each",
    ranking(lines, "None was recognised."),
  );
}

/** @param {ClassData} data @param {ShowRows} show */
function faultsCard(data, show) {
  const describe = (/** @type {string} */ kind) => ({ label: data.kind_titles[kind] });
  const lines = commonest(data.rows, (row) => row.kinds, describe, show);
  return card("faults", "Kinds of fault", "Students who have each", ranking(lines, "None."));
}

/**
 * Keeps only the first of each long numbered series, which would crowd out the named cases.
 * @param {[string, number][]} cases
 */
function withoutBulk(cases) {
  const series = groupedBy(cases, ([name]) => [name.replace(/\d+/g, "")]);
  const bulk = series.filter(([, members]) => members.length >= LONG_SERIES);
  const dropped = new Set(bulk.flatMap(([, members]) => members.slice(1)));
  return cases.filter((entry) => !dropped.has(entry));
}

/** @param {ClassData} data */
function hardestCases(data) {
  const whole = data.rows.filter(ran).length;
  const lines = withoutBulk(Object.entries(data.failed_cases).sort((a, b) => b[1] - a[1]))
    .slice(0, LIST_LENGTH)
    .map(([name, count]) => ({
      label: el("code", {}, name),
      value: count,
      part: count,
      whole,
    }));
  return card(
    "cases",
    "Most-failed cases",
    `Of ${counted(whole, "program")} that ran`,
    ranking(lines, "No case was failed."),
  );
}

/** @param {ClassData} data */
function weakestGroups(data) {
  const lines = Object.entries(data.offered)
    .filter(([, whole]) => whole > 0)
    .map(([label, whole]) => ({ label, whole, part: data.earned[label] }))
    .sort((a, b) => a.part / a.whole - b.part / b.whole)
    .slice(0, LIST_LENGTH)
    .map((line) => ({ ...line, value: `${percent(line.part, line.whole)}%` }));
  return card(
    "groups",
    "Weakest groups",
    "Share of the points earned",
    ranking(lines, "No program ran."),
  );
}

/** @param {ClassData} data @param {ShowRows} show @returns {HTMLElement[]} */
function overview(data, show) {
  return [
    figures(data.rows),
    el("div.cards", {}, distribution(data.rows, show), needsALook(data.rows, show)),
    el(
      "div.cards",
      {},
      misconceptionsCard(data, show),
      hardestCases(data),
      faultsCard(data, show),
      weakestGroups(data),
    ),
  ];
}

// The top of the page: the class at a glance. Choosing a bar or a line filters the class table.

const LIST_LENGTH = 6;
const LONG_SERIES = 50;

/** @param {string} filter @param {...(Child|Child[])} label */
function filterLink(filter, ...label) {
  return link("a.link", { filter, search: "", at: "" }, ...label);
}

/** @param {Row[]} rows @returns {number[]} The marks that were given, in rising order. */
function sortedScores(rows) {
  return rows.flatMap((row) => (row.score === null ? [] : [row.score])).sort((a, b) => a - b);
}

/** @param {Row[]} rows @param {ClassData} data */
function figures(rows, data) {
  const scores = sortedScores(rows);
  const middle = (scores.length - 1) / 2;
  const median = (scores[Math.floor(middle)] + scores[Math.ceil(middle)]) / 2;
  const passed = rows.filter((row) => row.status === "passed").length;
  const missing = rows.filter((row) => row.status === "missing").length;
  const outOf = `out of ${maximumOf(rows)}`;
  const count = (/** @type {string} */ filter) =>
    rows.filter(filterNamed(filter, data).test).length;
  const shown = [
    ["Students", rows.length, `${scores.length} graded, ${missing} missing`],
    ["Median", scores.length ? toOnePlace(median) : "–", outOf],
    ["Mean", meanOf(scores), outOf],
    [
      filterLink("status:passed", "Passed"),
      passed,
      `${percent(passed, scores.length)}% of those graded`,
    ],
    [filterLink("look", "Need a look"), count("look"), "for the reasons below"],
  ];
  if (count("late")) shown.push([filterLink("late", "Late"), count("late"), "after the deadline"]);
  if (count("to-mark"))
    shown.push([filterLink("to-mark", "To mark by hand"), count("to-mark"), "so marks will rise"]);
  const items = shown.map(([label, value, remark]) =>
    el("div", {}, el("dt", {}, label), el("dd.figure", {}, value), el("dd.quiet", {}, remark)),
  );
  return el("dl.card", { id: "figures" }, items);
}

/** @param {Row[]} rows @param {ClassData} data */
function distribution(rows, data) {
  const bands = Array.from({ length: BANDS + 1 }, (_, band) => filterNamed(`band:${band}`, data));
  const counts = bands.map(({ test }) => rows.filter(test).length);
  const tallest = Math.max(1, ...counts);
  const bars = counts.map((count, band) => {
    const from = bandEdge(band, data);
    const bar = link(
      band === BANDS ? "a.full" : "a",
      { filter: `band:${band}`, search: "", at: "" },
      el("span.count", {}, count || ""),
      el("span.bar", { style: `--share: ${count / tallest}` }),
      el("span.band", {}, band === BANDS ? from : `${from}+`),
    );
    bar.title = bands[band].label;
    bar.ariaLabel = `${bands[band].label}: ${counted(count, "student")}`;
    return bar;
  });
  const remark = "Choose a bar to list its students";
  return card("distribution", "Marks", remark, el("div.histogram", {}, bars));
}

/**
 * A list's first few items, and a button for the rest. The address remembers which are open.
 * @template T
 * @param {string} name @param {string} tag @param {T[]} all @param {(item: T) => HTMLElement} draw
 * @param {T[]} [few]
 */
function foldedList(name, tag, all, draw, few = all.slice(0, LIST_LENGTH)) {
  const list = el(tag);
  const opened = () => readAddress().open.split(" ").filter(Boolean);
  const toggle = () => {
    const others = opened().filter((other) => other !== name);
    amendAddress({ open: (opened().includes(name) ? others : [...others, name]).join(" ") });
    fill();
  };
  const button = el("button.unfold", { click: toggle });
  const fill = () => {
    const isOpen = opened().includes(name);
    list.replaceChildren(...(isOpen ? all : few).map(draw));
    list.classList.toggle("unfolded", isOpen);
    button.textContent = isOpen ? "Show fewer" : `Show all ${all.length}`;
    button.ariaExpanded = String(isOpen);
  };
  fill();
  return [list, few.length < all.length && button];
}

/** A set may reach into other sections, so it is listed whole. @param {Row[]} rows @param {ClassData} data */
function identicalSets(rows, data) {
  const numbers = [...new Set(rows.map((row) => setOf(row, data)))]
    .filter(Boolean)
    .sort((a, b) => a - b);
  return foldedList("sets", "ul.sets.quiet", numbers, (number) => {
    const changes = { filter: `set:${number}`, search: "", section: "", at: "" };
    const members = data.rows.filter((row) => setOf(row, data) === number);
    return el(
      "li",
      {},
      link("a.link", changes, `Set ${number}`),
      ": ",
      studentLinks(members, 4, changes),
    );
  });
}

/** @param {Row[]} rows @param {ClassData} data */
function needsALook(rows, data) {
  const order = [...REASONS.keys()];
  const found = groupedBy(rows, reasonsOf).sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
  const items = found.map(([reason, matching]) => {
    const filter = `reason:${reason}`;
    const who =
      reason === "identical-files" && data.sets.size
        ? identicalSets(matching, data)
        : el(
            "p.quiet",
            {},
            studentLinks(matching.sort(byName), 3, { filter, search: "", sort: "", at: "" }),
          );
    const words = el("div", {}, filterLink(filter, reasonLabel(reason)), who);
    return el("li", {}, el("span.tally", {}, matching.length), words);
  });
  const body = items.length ? el("ul.reasons", {}, items) : el("p.empty", {}, "Nothing does.");
  return card("attention", "Needs a look", "", body);
}

/**
 * @typedef {{filter: string, label: Child, value: Child, part: number, whole: number, title?: string}} Ranked
 * @param {string} name @param {Ranked[]} lines @param {string} whenEmpty @param {Ranked[]} [few]
 */
function ranking(name, lines, whenEmpty, few) {
  const draw = (/** @type {Ranked} */ { filter, label, value, part, whole, title }) =>
    el(
      "li",
      title ? { title } : {},
      el("div", {}, filterLink(filter, label), el("b", {}, value)),
      meter(part, whole),
    );
  return lines.length
    ? foldedList(name, "ol.ranking", lines, draw, few)
    : el("p.empty", {}, whenEmpty);
}

/**
 * @param {Row[]} rows @param {ClassData} data
 * @param {string} kind Of filter.
 * @param {(row: Row) => string[]} keysOf
 * @returns {Ranked[]}
 */
function commonest(rows, data, kind, keysOf) {
  const sets = groupedBy(rows, keysOf);
  return sets.map(([key, { length }]) => ({
    filter: `${kind}:${key}`,
    label: filterNamed(`${kind}:${key}`, data).label,
    title: data.diagnoses.get(key)?.replaceAll("`", ""),
    value: length,
    part: length,
    whole: sets[0][1].length,
  }));
}

/** @param {Row[]} rows @param {ClassData} data */
function mistakesCard(rows, data) {
  const lines = commonest(rows, data, "mistake", misconceptionsOf);
  const body = ranking("mistakes", lines, "None was recognised.");
  return card("misconceptions", "Commonest mistakes", "Students who have each", body);
}

/** @param {Row[]} rows @param {ClassData} data */
function faultsCard(rows, data) {
  const lines = commonest(rows, data, "kind", (row) => row.kinds);
  return card(
    "faults",
    "Kinds of fault",
    "Students who have each",
    ranking("faults", lines, "None."),
  );
}

/**
 * Keeps only the first of each long numbered series, which would crowd out the named cases.
 * @param {Ranked[]} cases
 */
function withoutBulk(cases) {
  const series = groupedBy(cases, ({ filter }) => [filter.replace(/\d+/g, "")]);
  const bulk = series.filter(([, members]) => members.length >= LONG_SERIES);
  const dropped = new Set(bulk.flatMap(([, members]) => members.slice(1)));
  return cases.filter((entry) => !dropped.has(entry));
}

/** @param {Row[]} rows @param {ClassData} data */
function hardestCases(rows, data) {
  const whole = rows.filter(ran).length;
  const failing = rows.filter((row) => row.failed);
  const lines = [...data.cases]
    .map(([name, number]) => ({ name, part: failing.filter((row) => fails(row, number)).length }))
    .filter(({ part }) => part > 0)
    .sort((a, b) => b.part - a.part)
    .map(({ name, part }) => ({
      filter: `case:${name}`,
      label: el("code", {}, name),
      value: part,
      part,
      whole,
    }));
  const body = ranking(
    "cases",
    lines,
    "No case was failed.",
    withoutBulk(lines).slice(0, LIST_LENGTH),
  );
  return card("cases", "Most-failed cases", `Of ${counted(whole, "program")} that ran`, body);
}

/** @param {Row[]} rows @param {ClassData} data */
function weakestGroups(rows, data) {
  const lines = data.groups
    .map(({ name, number, max_score: most }) => {
      const scores = rows.filter(ran).flatMap((row) => row.scores[number] ?? []);
      const part = scores.reduce((sum, score) => sum + score, 0);
      const whole = most * scores.length;
      return {
        filter: `group:${name}`,
        label: name,
        value: `${percent(part, whole)}%`,
        part,
        whole,
      };
    })
    .filter(({ whole }) => whole > 0)
    .sort((a, b) => a.part / a.whole - b.part / b.whole);
  const body = ranking("groups", lines, "No program ran.");
  return card("groups", "Weakest groups", "Share of the points earned", body);
}

/** @param {Row[]} rows Those of the chosen section. @param {ClassData} data @returns {HTMLElement[]} */
function overview(rows, data) {
  const lists = [mistakesCard, hardestCases, faultsCard, weakestGroups].map((draw) =>
    draw(rows, data),
  );
  return [
    figures(rows, data),
    el("div.cards", {}, distribution(rows, data), needsALook(rows, data)),
    el("div.cards", {}, lists),
    alikeCard(rows, data),
    rubricCards(rows, data.handMarks),
  ].filter((part) => part !== null);
}

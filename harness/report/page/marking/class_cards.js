// Marking by hand, for the whole class: where to go on, how the rubric is used, and each marker's mean.

/** @param {Row[]} order The rows of the class table. @param {HandMarks} handMarks */
function startLink(order, handMarks) {
  const next = order.find((row) => handMarks.canBeMarked(row) && !handMarks.isMarked(row));
  const changes = { student: next?.id, at: "" };
  return next && link("a.button.start", changes, `Mark ${nameOf(next)}`, el("kbd", {}, "m"));
}

/** @param {() => Row[]} order @param {HandMarks} handMarks */
function markingCard(order, handMarks) {
  const status = el("p.quiet", { role: "status" });
  const groups = handMarks.groups.map((group) => `${group.name} (${group.max_score})`).join(", ");
  const remark = () => [
    groups
      ? `${groups}: ${handMarks.progress(order())} in the list below`
      : "Open a student, and click a line to comment on it",
  ];
  const keyup = (/** @type {Event} */ event) =>
    keyOf(event) === "Enter" &&
    /** @type {Element} */ (event.target).matches("input") &&
    follow("#marking .start");
  return el(
    "section.card.staff",
    { id: "marking" },
    el(
      "header",
      {},
      el("h2", {}, groups ? "Marking by hand" : "Comments and notes"),
      live("p.quiet", remark),
    ),
    el(
      "div.controls",
      { keyup },
      live("span", () => [startLink(order(), handMarks)]),
      markerControls("marker", handMarks, status),
    ),
    status,
    live("div", () => strayOffers(handMarks)),
  );
}

/** @param {Child[]} headings @param {(Child|Child[])[][]} lines */
function plainTable(headings, lines) {
  const head = el(
    "tr",
    {},
    headings.map((text) => el("th", { scope: "col" }, text)),
  );
  const body = lines.map((cells) =>
    el(
      "tr",
      {},
      cells.map((cell) => el("td", {}, cell)),
    ),
  );
  return el("table.plain-table", {}, el("thead", {}, head), el("tbody", {}, body));
}

/** @typedef {{key: string, name: string, rows: Row[]}} Marker */

/** @param {Row[]} rows @param {HandMarks} handMarks @returns {Marker[]} Those who have marked any of them. */
function markersAmong(rows, handMarks) {
  const names = handMarks.markers();
  const keysOf = (/** @type {Row} */ row) => [
    ...new Set(handMarks.groups.flatMap(({ name }) => handMarks.markersOf(row, name))),
  ];
  return groupedBy(rows, keysOf)
    .map(([key, marked]) => ({ key, name: names.get(key) || "No name yet", rows: marked }))
    .sort((a, b) => NAME_ORDER.compare(a.name, b.name));
}

/** With several markers, the share of each one's students shows who applies an item differently. @param {Row[]} rows @param {HandMarks} handMarks */
function rubricTable(rows, handMarks) {
  const { rubric } = handMarks;
  const markers = markersAmong(rows, handMarks);
  const compared = markers.length > 1 ? markers : [];
  const users = new Map(
    groupedBy(rows, (row) => handMarks.itemsGiven(row).map(({ name }) => name)),
  );
  const lines = rubric.items().map((item) => {
    const given = users.get(item.name) ?? [];
    const shares = compared.map(({ key }) => {
      const isTheirs = (/** @type {Row} */ row) =>
        handMarks.markersOf(row, item.group).includes(key);
      const whole = rows.filter(isTheirs).length;
      return whole ? `${percent(given.filter(isTheirs).length, whole)}%` : "–";
    });
    const isUnused = () =>
      handMarks.data.rows.every((row) => !handMarks.itemsOf(handMarks.all(row)).includes(item));
    const click = () => {
      rubric.remove(item);
      refresh();
    };
    const used =
      rubric.canRemove(item) && isUnused()
        ? el("button.link", { click }, "Remove")
        : filterLink(`item:${item.name}`, given.length);
    return [
      el("kbd", {}, rubric.keyOf(item)),
      itemSentence(item, rubric),
      item.group,
      itemPointsField(item, rubric),
      used,
      ...shares,
    ];
  });
  return (
    lines.length > 0 &&
    plainTable(
      ["Key", "Item", "Group", "Points", "Used", ...compared.map(({ name }) => name)],
      lines,
    )
  );
}

/** The programs' own mean tells a harsh marker from a weak batch. @param {Row[]} rows @param {HandMarks} handMarks */
function markersTable(rows, handMarks) {
  const { groups } = handMarks;
  const automatic = (/** @type {Row} */ row) =>
    handMarks.data.groups.reduce(
      (sum, { by_hand, number }) => sum + (by_hand ? 0 : (row.scores[number] ?? 0)),
      0,
    );
  const lines = markersAmong(rows, handMarks).map(({ key, name, rows: marked }) => [
    filterLink(`marker:${key}`, name),
    marked.length,
    ...groups.map((group) =>
      meanOf(
        marked
          .filter((row) => handMarks.markersOf(row, group.name).includes(key))
          .flatMap((row) => handMarks.points(row, group) ?? []),
      ),
    ),
    meanOf(marked.map(automatic)),
  ]);
  const headings = [
    "Marker",
    "Students",
    ...groups.map(({ name, max_score }) => `${name} (${max_score})`),
    "Automatic",
  ];
  return lines.length ? plainTable(headings, lines) : el("p.empty", {}, "No one has marked yet.");
}

/** @param {Row[]} rows Those of the chosen section. @param {HandMarks} handMarks */
function rubricCards(rows, handMarks) {
  if (handMarks.groups.length === 0) return null;
  return el(
    "div.cards.staff",
    {},
    card(
      "rubric",
      "Rubric",
      "New points re-mark everyone who has the item",
      live("div.scrolls", () => [rubricTable(rows, handMarks)]),
      newItemForm(handMarks.rubric, () => refresh()),
    ),
    card(
      "markers",
      "Markers",
      "The mean of each one’s students",
      live("div.scrolls", () => [markersTable(rows, handMarks)]),
    ),
  );
}

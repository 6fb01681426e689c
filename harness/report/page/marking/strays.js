// Marks that were typed in this browser for these very files, but not for this results folder: on the
// page of cgrade 1.1, which kept them by title, or for a folder that has since been made afresh.

/** @typedef {{key: string, title: string, isOld: boolean, row: Row, mark: Mark}} Stray */

/** Starts the key of an old mark, which goes on with its title. */
const OLD_PREFIX = 'cgrade "';
/** Before such a key, once a folder has taken that mark. The mark itself is never removed. */
const TAKEN_PREFIX = "cgrade taken ";

/** @param {HandMarks} handMarks @returns {Stray[]} */
function straysOf(handMarks) {
  const { data, groups, typed } = handMarks;
  const rows = new Map(data.rows.map((row) => [row.id, row]));
  const old = typed.stored(OLD_PREFIX).map(([key, mark]) => {
    const title = JSON.parse(key.match(/"(?:[^"\\]|\\.)*"/)?.[0] ?? '""');
    return { key, title, isOld: true, mark: { marker: typed.marker, replaces: "", ...mark } };
  });
  const others = typed
    .stored(TYPED_PREFIX)
    .filter(
      ([key, entry]) =>
        entry.kind === "mark" && !key.startsWith(typed.prefix) && typed.isMine(entry),
    )
    .map(([key, mark]) => ({ key, title: mark.title, isOld: false, mark }));
  // An old mark that another folder took is there twice, and its copy is the later.
  const each = new Map(
    [...old, ...others].map((it) => [
      JSON.stringify([it.title, it.mark.id, it.mark.group, it.mark.source]),
      it,
    ]),
  );
  return [...each.values()].flatMap((stray) => {
    const { id, group, source } = stray.mark;
    const row = rows.get(id);
    const fits =
      row &&
      [row.source_tag, ...row.all_tags].includes(source) &&
      (!group || groups.some(({ name }) => name === group));
    return fits && !handMarks.all(row).some((it) => it.typed_at && areRivals(it, stray.mark))
      ? [{ ...stray, row }]
      : [];
  });
}

/** Its row in the marker's old file, which has no name in it, gives way. @param {Stray} stray @param {HandMarks} handMarks */
function takeStray({ key, isOld, row, mark }, handMarks) {
  const { typed } = handMarks;
  // With no name given, the old page called its file hand-marks.csv, or after the section.
  const isOwnFile = (/** @type {Mark} */ it) =>
    isOld &&
    !it.is_written &&
    ["hand-marks", row.section ?? ""].map(markerKey).includes(markerKey(it.marker));
  const same = handMarks
    .standing(row, mark.group, mark.source)
    .filter(
      (it) => !it.typed_at && (numberOf(it.points) === numberOf(mark.points) || isOwnFile(it)),
    );
  handMarks.change(row, mark.group, mark, same, mark.source);
  typed.withStorage(() => localStorage.setItem(TAKEN_PREFIX + key, "true"));
}

/** The items that were added on the page where these were typed. Old marks have none. @param {Stray[]} strays @param {HandMarks} handMarks */
function takeItems(strays, { typed, rubric }) {
  const given = new Set(strays.flatMap(({ mark }) => mark.comments ?? []).map(({ item }) => item));
  for (const [, entry] of typed.stored(TYPED_PREFIX))
    if (
      entry.kind === "item" &&
      given.has(entry.name) &&
      !rubric.items().some(({ name }) => name === entry.name)
    )
      rubric.change(entry, { replaces: undefined });
}

/** With the same title and the same files, an old mark is this folder's, unless another took it first. @param {HandMarks} handMarks */
function takeOldMarks(handMarks) {
  const { typed, data } = handMarks;
  const { marker } = typed;
  const taken = new Set(typed.stored(TAKEN_PREFIX).map(([key]) => key));
  // Someone else may have given their name since, for another assignment.
  typed.withStorage(() => (typed.marker = localStorage[OLD_MARKER]?.trim() || marker));
  for (const stray of straysOf(handMarks))
    if (stray.isOld && stray.title === data.title && !taken.has(TAKEN_PREFIX + stray.key))
      takeStray(stray, handMarks);
  typed.marker = marker;
}

/** Any other may be another assignment's, so the marker is asked. @param {HandMarks} handMarks */
function strayOffers(handMarks) {
  const { typed } = handMarks;
  const answered = new Set(
    typed.stored(`cgrade declined ${typed.prefix}`).map(([, title]) => title),
  );
  return groupedBy(straysOf(handMarks), ({ title }) => (answered.has(title) ? [] : [title])).map(
    ([title, strays]) => {
      const take = () => {
        takeItems(strays, handMarks);
        for (const stray of strays) takeStray(stray, handMarks);
        refresh();
      };
      const decline = () => {
        typed.withStorage(() =>
          localStorage.setItem(`cgrade declined ${typed.prefix}${title}`, JSON.stringify(title)),
        );
        refresh();
      };
      return el(
        "p.callout.plain.controls.strays",
        {},
        el(
          "span",
          {},
          `This browser has ${counted(strays.length, "mark")} for these same files, typed on another page, “${title}”. Was that this assignment?`,
        ),
        el("button.button", { click: take }, "Yes, copy them here"),
        el("button.button", { click: decline }, "No"),
      );
    },
  );
}

// The CSV files that a marker downloads. Each holds all that this marker has said for this results
// folder, in this browser or in the results, and nothing of anyone else's.

/** For a row from the page of cgrade 1.1, which gave no time. */
const LONG_AGO = "1970-01-01T00:00:00.000Z";

/** @typedef {Record<string, string|number|undefined>} CsvRow */

/** Text is quoted, and never a formula to a spreadsheet; base/formats/sheet.c drops the apostrophe. @param {string|number} cell */
function csvCell(cell = "") {
  if (typeof cell === "number" || !cell) return String(cell);
  const safe = /^\s*[=+\-@]|^[\t\r]/.test(cell) ? `'${cell}` : cell;
  return `"${safe.replaceAll('"', '""')}"`;
}

/** A mark with nothing in it still has a row, which takes back an earlier one. @param {Row} row @param {Mark} mark  @returns {CsvRow[]} */
function rowsOfMark({ id }, mark) {
  const { group, source, typed_at } = mark;
  const each = {
    id,
    group,
    source,
    typed_at: typed_at || LONG_AGO,
    replaces: typed_at ? mark.replaces : mark.marker,
  };
  const remarks = (mark.comments ?? []).map(({ text, item, file, line, seen }) => ({
    ...each,
    comment: text?.trim(),
    item,
    file,
    line,
    line_text: seen,
  }));
  const first = {
    ...each,
    points: numberOf(mark.points) ?? mark.points.trim(),
    comment: mark.comment.trim(),
  };
  return first.points === "" && !first.comment && remarks.length ? remarks : [first, ...remarks];
}

/** A mark for earlier files is kept only if the results already hold it. @param {Row} row @param {Mark} mark */
function isKept(row, mark) {
  return (
    !mark.group || mark.source === row.source_tag || row.marks.some((it) => areRivals(it, mark))
  );
}

/**
 * Another marker's item that is given here is defined here too, since their file may come later.
 * @param {HandMarks} handMarks @returns {CsvRow[]}
 */
function handMarkRows(handMarks) {
  const { data, groups, rubric, typed } = handMarks;
  const marks = data.rows.flatMap((row) =>
    handMarks
      .all(row)
      .filter((mark) => typed.isMine(mark) && !mark.is_written)
      .filter((mark) => !mark.group || groups.some(({ name }) => name === mark.group))
      .filter((mark) => isKept(row, mark))
      .flatMap((mark) => rowsOfMark(row, mark)),
  );
  const isGivenHere = (/** @type {Item} */ item) =>
    item.replaces === undefined && marks.some((it) => it.item === item.name);
  const worths = rubric
    .items()
    .filter((item) => item.typed_at && (typed.isMine(item) || isGivenHere(item)))
    .map(({ name, group, points, sentence, typed_at, replaces }) => ({
      group,
      points,
      comment: sentence,
      item: name,
      typed_at,
      replaces,
    }));
  return [...worths, ...marks];
}

/** @param {HandMarks} handMarks @returns {CsvRow[]} */
function noteRows({ notes, typed }) {
  return notes
    .all()
    .filter((note) => note.set && typed.isMine(note))
    .map(({ like, text, set, typed_at }) => ({
      like,
      note: text.trim(),
      set,
      typed_at,
    }));
}

/** @type {{folder: string, label: string, columns: string, rows: (handMarks: HandMarks) => CsvRow[]}[]} */
const MARKERS_FILES = [
  {
    folder: "hand-marks",
    label: "Download CSV",
    columns:
      "id,group,points,comment,source,item,file,line,line_text,marker,typed_at,replaces,results_folder",
    rows: handMarkRows,
  },
  {
    folder: "notes",
    label: "Download notes",
    columns: "like,note,set,marker,typed_at,results_folder",
    rows: noteRows,
  },
];

/** @param {(typeof MARKERS_FILES)[0]} file @param {HandMarks} handMarks @returns {Child[]} What became of it. */
function download({ folder, columns, rows: rowsOf }, handMarks) {
  const { data, groups, typed } = handMarks;
  const rows = rowsOf(handMarks);
  const atFault = data.rows.filter(
    (row) => folder !== "notes" && groups.some((group) => handMarks.hasBadPoints(row, group)),
  );
  if (atFault.length > 0)
    return [
      el(
        "span.wrong",
        {},
        "Nothing was downloaded. First mend the points of ",
        studentLinks(atFault, 10, { at: "" }),
        ".",
      ),
    ];
  if (rows.length === 0) return ["You have typed no mark or comment yet."];
  if (!typed.marker) {
    document
      .querySelector("#student .marker input, #class:not([hidden]) .marker input")
      ?.closest("label")
      ?.click();
    return [
      el(
        "span.wrong",
        {},
        "First give your name, which keeps your file apart from other markers’.",
      ),
    ];
  }
  const whose = { marker: typed.marker, results_folder: `${data.title} #${data.marking.folder}` };
  const lines = rows.map((row) =>
    columns
      .split(",")
      .map((column) => csvCell(/** @type {CsvRow} */ ({ ...row, ...whose })[column])),
  );
  const parts = [
    folder,
    slugOf(data.title, 4),
    data.marking.folder,
    slugOf(typed.marker, 9),
    typed.browser,
  ];
  const name = `${parts.filter(Boolean).join("-")}.csv`;
  // Without a byte-order mark, Excel would garble every accent.
  const text = `\ufeff${[columns, ...lines].join("\r\n")}\r\n`;
  el("a", {
    href: URL.createObjectURL(new Blob([text], { type: "text/csv" })),
    download: name,
  }).click();
  const isLeftOut = (/** @type {Row} */ row) =>
    handMarks
      .all(row)
      .some(
        (mark) =>
          typed.isMine(mark) &&
          isGiven(mark) &&
          !isKept(row, mark) &&
          !handMarks.standing(row, mark.group).some(isGiven),
      );
  const changed = folder === "notes" ? [] : data.rows.filter(isLeftOut);
  return [
    `Put ${name} in the results folder’s ${folder}/, and run cgrade grade again.`,
    changed.length > 0 &&
      el(
        "span.wrong",
        {},
        " It lacks your marks for work that has changed since: ",
        studentLinks(changed, 10, { at: "" }),
        ".",
      ),
  ];
}

/** The marker's name, and a button for each of their files. @param {string} id @param {HandMarks} handMarks @param {HTMLElement} status */
function markerControls(id, handMarks, status) {
  const { typed, notes } = handMarks;
  const change = () => {
    handMarks.setMarker(name.value);
    name.value = typed.marker;
    status.replaceChildren();
    refreshSoon();
  };
  const name = field("input", id, "Your name", typed.marker, {
    change,
    size: 12,
    maxlength: 60,
    placeholder: "Your name",
    list: `${id}-known`,
  });
  const known = el(
    "datalist",
    { id: `${id}-known` },
    [...handMarks.markers().values()].filter(Boolean).map((value) => el("option", { value })),
  );
  const [marks, noted] = MARKERS_FILES.map((file) => {
    const click = () => status.replaceChildren(el("span", {}, download(file, handMarks)));
    return el(`button.button.${file.folder}`, { click }, file.label);
  });
  const keepUp = () => {
    if (document.activeElement !== name) name.value = typed.marker;
    noted.hidden = !notes.all().some((note) => note.set && typed.isMine(note));
    return [
      !typed.isKept &&
        "This browser is not keeping what you type. Download it before you leave the page.",
    ];
  };
  return [el("label.marker", {}, "Marker ", name, known), marks, noted, live("span.wrong", keepUp)];
}

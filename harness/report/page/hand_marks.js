// The hand marks that were typed in this browser, and the CSV file that they become.

/**
 * @typedef {object} TypedMark
 * @property {string} id
 * @property {string} group
 * @property {string} source The tag of the files that the marker saw.
 * @property {string} points As typed, so perhaps no number.
 * @property {string} comment
 */

/** @param {string} typed @param {number} most @returns {?number} Null unless it is a fit mark. */
function pointsOf(typed, most) {
  const text = typed.trim().replace(",", ".");
  return /^(\d+(\.\d?0*)?|\.\d0*)$/.test(text) && Number(text) <= most ? Number(text) : null;
}

/** Quoted, and never a formula to a spreadsheet; base/formats/sheet.c drops the apostrophe. @param {string} text */
function csvText(text) {
  const safe = /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
  return `"${safe.replaceAll('"', '""')}"`;
}

/** Each mark is an item of its own in localStorage, so that two tabs never undo each other. */
class HandMarks {
  /** @param {ClassData} data */
  constructor(data) {
    this.rows = data.rows;
    this.groups = data.groups.filter((group) => group.by_hand);
    // Every file that is opened from the disk may share one store.
    this.prefix = `cgrade ${JSON.stringify(data.title)} `;
    /** @type {Map<string, TypedMark>} */
    this.marks = new Map();
    this.marker = "";
    /** False once the browser has refused to store something. */
    this.isKept = true;
    this.load();
    addEventListener("storage", () => this.load());
    addEventListener("beforeunload", (event) => {
      if (!this.isKept && this.marks.size > 0) event.preventDefault();
    });
  }

  /** @param {() => void} action */
  withStorage(action) {
    try {
      action();
    } catch {
      this.isKept = false;
    }
  }

  load() {
    this.withStorage(() => {
      const items = Object.entries(localStorage).filter(([key]) => key.startsWith(this.prefix));
      if (this.isKept) this.marks.clear();
      for (const [key, value] of items) this.marks.set(key, JSON.parse(value));
      this.marker = localStorage.getItem("cgrade marker") ?? "";
    });
  }

  /** @param {Row} row @param {string} group */
  keyOf(row, group) {
    return this.prefix + JSON.stringify([row.id, group, row.source_tag ?? ""]);
  }

  /** What was typed for these very files. @param {Row} row @param {string} group */
  get(row, group) {
    return this.marks.get(this.keyOf(row, group));
  }

  /** What was typed for other files of this student's. @param {Row} row @param {string} group */
  earlier(row, group) {
    const source = row.source_tag ?? "";
    return [...this.marks.values()].filter(
      (mark) => mark.id === row.id && mark.group === group && mark.source !== source,
    );
  }

  /** @param {Row} row @param {string} group @param {string} points @param {string} comment */
  set(row, group, points, comment) {
    const key = this.keyOf(row, group);
    const mark = { id: row.id, group, source: row.source_tag ?? "", points, comment };
    if (points || comment) {
      this.marks.set(key, mark);
      this.withStorage(() => localStorage.setItem(key, JSON.stringify(mark)));
    } else {
      this.marks.delete(key);
      this.withStorage(() => localStorage.removeItem(key));
    }
  }

  /** @param {string} name */
  setMarker(name) {
    this.marker = name;
    this.withStorage(() => localStorage.setItem("cgrade marker", name));
  }

  /** @param {Row} row */
  canBeMarked(row) {
    return this.groups.some(({ number }) => number < row.scores.length);
  }

  /** @param {Row} row @param {ClassGroup} group @returns {?number} As typed, or else as graded. */
  points(row, { name, number, max_score: most }) {
    return pointsOf(this.get(row, name)?.points ?? "", most) ?? row.scores[number] ?? null;
  }

  /** @param {Row[]} rows */
  progress(rows) {
    const all = rows.filter((row) => this.canBeMarked(row));
    const done = all.filter((row) =>
      this.groups.every((group) => this.points(row, group) !== null),
    );
    return `${done.length} of ${all.length} marked`;
  }

  /**
   * A mark for earlier files counts only if the results already hold it: a new download replaces
   * the old one, and must not take a mark away.
   * @returns {{row: Row, group: ClassGroup, mark: TypedMark}[]}
   */
  all() {
    const ids = new Set([...this.marks.values()].map(({ id }) => id));
    return this.rows
      .filter(({ id }) => ids.has(id))
      .flatMap((row) =>
        this.groups.flatMap((group) => {
          const isHeld = (/** @type {TypedMark} */ { points }) =>
            (pointsOf(points, group.max_score) ?? NaN) === row.scores[group.number];
          const mark = this.get(row, group.name) ?? this.earlier(row, group.name).find(isHeld);
          return mark ? [{ row, group, mark }] : [];
        }),
      );
  }

  /** How many marks of the results a download would lack. */
  countTypedElsewhere() {
    const isHeld = (/** @type {Row} */ row, /** @type {ClassGroup} */ group) =>
      typeof row.scores[group.number] === "number";
    const held = this.rows.flatMap((row) => this.groups.filter((group) => isHeld(row, group)));
    return held.length - this.all().filter(({ row, group }) => isHeld(row, group)).length;
  }

  /** The students with points that are no number in range. */
  rowsAtFault() {
    const wrong = this.all().filter(
      ({ group, mark }) => mark.points.trim() && pointsOf(mark.points, group.max_score) === null,
    );
    return [...new Set(wrong.map(({ row }) => row))];
  }

  /** With a byte-order mark, or Excel would garble every accent. */
  csv() {
    const lines = this.all().map(({ group, mark }) =>
      [
        csvText(mark.id),
        csvText(mark.group),
        pointsOf(mark.points, group.max_score) ?? "",
        csvText(mark.comment.trim()),
        csvText(mark.source),
      ].join(","),
    );
    return `\ufeff${["id,group,points,comment,source", ...lines].join("\r\n")}\r\n`;
  }

  fileName() {
    const owner = this.marker.trim() || readAddress().section;
    return `${["hand-marks", ...wordsOf(owner)].join("-").toLowerCase()}.csv`;
  }
}

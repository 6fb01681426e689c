// The marks that stand, from the results and from this browser, and what they come to.

/** @param {Mark} mark */
function isGiven(mark) {
  return Boolean(mark.group && (mark.points.trim() || mark.comments?.length));
}

/** @param {Mark} mark @returns {string[]} */
function replacedBy(mark) {
  return mark.replaces.split("|").filter(Boolean);
}

/** @param {Mark} a @param {Mark} b */
function areRivals(a, b) {
  return a.group === b.group && a.source === b.source;
}

/** Each marker's last word. The results win a tie, since their file may have been edited. @param {Mark[]} marks */
function lastWords(marks) {
  return marks.filter((mark, i) =>
    marks.every(
      (other, k) =>
        !areRivals(mark, other) ||
        markerKey(mark.marker) !== markerKey(other.marker) ||
        !(isLater(other, mark) || (k < i && mark.typed_at && mark.typed_at === other.typed_at)),
    ),
  );
}

class HandMarks {
  /** @param {ClassData} data */
  constructor(data) {
    this.data = data;
    this.groups = data.groups.filter((group) => group.by_hand);
    this.typed = new Typed(data.marking.folder, data.title);
    this.rubric = new Rubric(data.marking.rubric, this.groups, this.typed);
    this.notes = new Notes(data, this.typed);
    /** @type {Map<string, Mark[]>} What was typed here, by student, as of `version`. */
    this.byStudent = new Map();
    this.version = 0;
  }

  /** An item may have left the group since it was given. @param {Mark} mark @returns {Mark} */
  withKnownItems(mark) {
    const names = this.rubric
      .items()
      .flatMap(({ name, group }) => (group === mark.group ? [name] : []));
    return {
      ...mark,
      comments: mark.comments?.filter(({ item }) => !item || names.includes(item)),
    };
  }

  /** @param {Row} row @returns {Mark[]} Of every marker, for any of the student's files. */
  all(row) {
    if (this.version !== this.typed.version) {
      const marks = this.typed.all("mark").map((mark) => this.withKnownItems(mark));
      this.byStudent = new Map(groupedBy(marks, ({ id = "" }) => [id]));
    }
    this.version = this.typed.version;
    return lastWords([...row.marks, ...(this.byStudent.get(row.id) ?? [])]);
  }

  /** @param {Row} row @param {string} group @returns {Mark[]} Less those that were taken over. */
  standing(row, group, source = row.source_tag) {
    const marks = this.all(row).filter((mark) => mark.group === group && mark.source === source);
    const replaces = (/** @type {Mark} */ later, /** @type {Mark} */ mark) =>
      isLater(later, mark) && replacedBy(later).map(markerKey).includes(markerKey(mark.marker));
    return marks.filter((mark) => !marks.some((other) => replaces(other, mark)));
  }

  /** @param {Row} row @param {string} group */
  mine(row, group) {
    return this.standing(row, group).find((mark) => this.typed.isMine(mark));
  }

  /** @param {Row} row @param {string} group @returns {Mark[]} The other marks that are given. */
  theirs(row, group) {
    const mine = this.mine(row, group);
    return this.standing(row, group).filter((mark) => mark !== mine && isGiven(mark));
  }

  /** Another marker's mark is changed only by taking it over. @param {Row} row @param {string} group */
  isLocked(row, group) {
    const mine = this.mine(row, group);
    return !(mine && (isGiven(mine) || mine.comment)) && this.theirs(row, group).length > 0;
  }

  /** The last that was given for other files of this student's. @param {Row} row @param {string} group */
  earlier(row, group) {
    return this.all(row)
      .filter((mark) => mark.source !== row.source_tag && isGiven(mark))
      .filter((mark) => this.standing(row, group, mark.source).includes(mark))
      .sort((a, b) => Number(isLater(b, a)) - Number(isLater(a, b)))[0];
  }

  /**
   * Changes only those fields, so that what another tab typed into the rest stays.
   * @param {Row} row @param {string} group @param {Partial<Mark>} changes
   * @param {Mark[]} [replaced] Other markers'.
   */
  change(row, group, changes, replaced = [], source = row.source_tag) {
    const standing = this.standing(row, group, source);
    const mine = standing.find((mark) => this.typed.isMine(mark));
    const { points, comment, comments } = { points: "", comment: "", ...mine, ...changes };
    // A row that the page did not write goes by its file's name, which may be spelt another way.
    const names = [...(mine ? [mine] : []), ...replaced].flatMap((mark) => [
      ...replacedBy(mark),
      ...(mark === mine && mark.typed_at ? [] : [mark.marker]),
    ]);
    const replaces = [...new Set(names)].join("|");
    const fields = { id: row.id, group, source, points, comment, comments, replaces };
    this.typed.put("mark", [row.id, group, source], fields, this.all(row));
  }

  /** @param {Row} row @param {string} group */
  takeOver(row, group) {
    const theirs = this.theirs(row, group);
    const copy = {
      points: theirs.find((mark) => mark.points)?.points ?? "",
      comment: [...new Set(theirs.map((mark) => mark.comment))].join(" ").trim(),
      comments: theirs.flatMap((mark) => mark.comments ?? []),
    };
    this.change(row, group, this.isLocked(row, group) ? copy : {}, theirs);
  }

  /**
   * Gives the item, or takes it back: at that line, or else wherever it is.
   * @param {Row} row @param {Item} item @param {Spot} [spot]
   */
  toggle(row, { name, group }, spot) {
    const all = this.mine(row, group)?.comments ?? [];
    const isIt = (/** @type {Remark} */ it) => it.item === name && (!spot || spot.holds(it));
    const placed = all.filter(({ item, line }) => item !== name || line);
    const comments = all.some(isIt)
      ? all.filter((it) => !isIt(it))
      : [...placed, { item: name, ...spot?.place }];
    this.change(row, group, { comments });
  }

  /** @param {Mark[]} marks @returns {Item[]} Each once. */
  itemsOf(marks) {
    const names = marks.flatMap((mark) => (mark.comments ?? []).map(({ item }) => item));
    return this.rubric.items().filter(({ name }) => names.includes(name));
  }

  /** @param {Row} row @returns {Item[]} */
  itemsGiven(row) {
    return this.itemsOf(this.groups.flatMap(({ name }) => this.standing(row, name)));
  }

  /** As grade/hand_score.c has it. @param {Row} row @param {ClassGroup} group @returns {?number} */
  points(row, { name, max_score: most, bonus }) {
    const marks = this.standing(row, name).filter(isGiven);
    const typed = marks.findLast((mark) => mark.points.trim())?.points;
    const start = typed ? pointsOf(typed, most) : bonus ? 0 : most;
    if (marks.length === 0 || start === null) return null;
    const sum = this.itemsOf(marks).reduce((total, item) => total + item.points, start);
    return Number(toOnePlace(Math.min(Math.max(sum, 0), most)));
  }

  /** @param {Row} row @param {ClassGroup} group */
  hasBadPoints(row, { name, max_score: most }) {
    const typed = this.mine(row, name)?.points.trim();
    return Boolean(typed && pointsOf(typed, most) === null);
  }

  /** @param {Row} row */
  canBeMarked(row) {
    return this.groups.some(({ number }) => number < row.scores.length);
  }

  /** @param {Row} row */
  isMarked(row) {
    return this.groups.every((group) => this.points(row, group) !== null);
  }

  /** @param {Row[]} rows */
  progress(rows) {
    const all = rows.filter((row) => this.canBeMarked(row));
    return `${all.filter((row) => this.isMarked(row)).length} of ${all.length} marked by hand`;
  }

  /** @param {Row} row @param {string} group @returns {string[]} */
  markersOf(row, group) {
    return [
      ...new Set(
        this.standing(row, group)
          .filter(isGiven)
          .map(({ marker }) => markerKey(marker)),
      ),
    ];
  }

  /** Every mark and note, by anyone. */
  everything() {
    return [...this.data.rows.flatMap((row) => this.all(row)), ...this.notes.all()];
  }

  /** @returns {Map<string, string>} The name of each who has said something, by markerKey(). */
  markers() {
    const typedLast = this.everything().sort(
      (a, b) => Number(Boolean(a.typed_at)) - Number(Boolean(b.typed_at)),
    );
    return new Map(typedLast.map(({ marker }) => [markerKey(marker), marker]));
  }

  /** A name that is known keeps its spelling, which is how `grade` knows it. @param {string} name */
  setMarker(name) {
    const known = this.everything().find(
      ({ marker, typed_at }) => typed_at && markerKey(marker) === markerKey(name),
    );
    this.typed.setMarker(known?.marker ?? name);
  }
}

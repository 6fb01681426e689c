// Marking one student by hand.

const MARKING_KEYS = [
  ["m", "mark"],
  ["Enter", "next"],
  ["l", "lines"],
  ["a", "add an item"],
  ["PgDn", "source"],
  ["Esc", "leave"],
];

class MarkingForm {
  /** @param {Row} row @param {Row[]} order @param {Row} place In that list. @param {HandMarks} handMarks */
  constructor(row, order, place, handMarks) {
    this.row = row;
    this.handMarks = handMarks;
    this.groups = handMarks.canBeMarked(row) ? handMarks.groups : [];
    this.nextRow = order
      .slice(order.indexOf(place) + 1)
      .find((other) => handMarks.canBeMarked(other));
    /** @type {Spot|undefined} The line that had the keyboard when a new item was begun. */
    this.newItemSpot = undefined;
    this.status = el("p.quiet", { role: "status" });
    this.newItem = newItemForm(handMarks.rubric, (item) => this.endItem(item));
    this.newItem.hidden = true;
    const isMarked = this.groups.length > 0;
    const keys = MARKING_KEYS.filter(([key]) => isMarked || key === "l").map(([key, use]) =>
      el("span", {}, el("kbd", {}, key), ` ${use}`),
    );
    this.element = el(
      "section.card.staff",
      {
        id: "hand",
        "aria-label": "Marking by hand",
        keydown: (event) => this.onKey(/** @type {KeyboardEvent} */ (event)),
      },
      live("div", () => this.groups.map((group) => this.groupPart(group))),
      this.newItem,
      el(
        "div.controls",
        {},
        isMarked
          ? live("span.progress", () => [handMarks.progress(order)])
          : el("span.quiet", {}, "Click a line to comment on it."),
        markerControls("hand-marker", handMarks, this.status),
      ),
      this.status,
      el("p.keys.quiet", {}, keys),
    );
  }

  /** @param {ClassGroup} group */
  itemsOf(group) {
    return this.handMarks.rubric.items().filter((item) => item.group === group.name);
  }

  /** @param {ClassGroup} group */
  groupPart(group) {
    const { row, handMarks } = this;
    const { name, max_score: most } = group;
    const isLocked = handMarks.isLocked(row, name);
    const shown = isLocked ? handMarks.theirs(row, name)[0] : handMarks.mine(row, name);
    const hasItems = this.itemsOf(group).length > 0;
    /** @param {string} tag @param {"points"|"comment"} key @param {string} label @param {string|number} placeholder */
    const box = (tag, key, label, placeholder) => {
      const input = () => {
        handMarks.change(row, name, { [key]: element.value });
        this.status.replaceChildren();
        refresh(true);
      };
      const element = field(
        hasItems ? tag : `${tag}.stop`,
        `${key}-${group.number}`,
        label,
        shown?.[key] ?? "",
        { input, placeholder, rows: 1 },
      );
      element.readOnly = isLocked;
      return element;
    };
    const points = box(
      "input.points-field",
      "points",
      `${hasItems ? "Starting points" : "Points"} for ${name}`,
      hasItems ? (group.bonus ? 0 : most) : "",
    );
    const total = () => [
      el("b", {}, handMarks.points(row, group) ?? "?"),
      el("span.quiet", {}, ` / ${most}`),
    ];
    points.inputMode = "decimal";
    return el(
      "div.group",
      {},
      el(
        "div.line",
        {},
        el("b.name", {}, name),
        group.bonus && el("span.tag", {}, "bonus"),
        hasItems
          ? [live("span.total", total), el("label.quiet", {}, "from ", points)]
          : el("label.quiet", {}, points, ` / ${most}`),
        box("textarea", "comment", `Comment on ${name}`, "Comment for the student"),
      ),
      hasItems && live("div", () => [this.itemList(group)]),
      live("p.note", () => {
        points.ariaInvalid = String(handMarks.hasBadPoints(row, group));
        return this.advice(group);
      }),
    );
  }

  /** @param {ClassGroup} group */
  itemList(group) {
    const { row, handMarks } = this;
    const given = handMarks.itemsGiven(row);
    /** @param {string} id @param {string} key @param {string} points @param {string} words @param {boolean} isOn @param {() => void} click */
    const button = (id, key, points, words, isOn, click) =>
      el(
        "button.item",
        { id, "aria-pressed": String(isOn), click },
        el("kbd", {}, key),
        el("b", {}, points),
        el("span", {}, prose(words)),
      );
    const buttons = this.itemsOf(group).map((item) =>
      button(
        `item-${item.name}`,
        handMarks.rubric.keyOf(item),
        signed(item.points),
        item.sentence,
        given.includes(item),
        () => this.give(item),
      ),
    );
    const isFull =
      handMarks.points(row, group) === (group.bonus ? 0 : group.max_score) &&
      !given.some((item) => item.group === group.name);
    const full = button(
      `full-${group.number}`,
      "0",
      "",
      group.bonus ? "No bonus" : "Nothing to take off",
      isFull,
      () => this.giveFull([group]),
    );
    return el(
      "div.items.stop",
      {
        id: `items-${group.number}`,
        tabindex: 0,
        role: "group",
        "aria-label": `Rubric for ${group.name}`,
      },
      buttons,
      full,
    );
  }

  /** @param {ClassGroup} group @returns {Child[]} */
  advice(group) {
    const { row, handMarks } = this;
    const mine = handMarks.mine(row, group.name);
    const theirs = handMarks.theirs(row, group.name);
    const earlier = handMarks.earlier(row, group.name);
    /** @param {string} label @param {() => void} action */
    const button = (label, action) => {
      const click = () => {
        action();
        this.changed();
        this.focus();
      };
      return el("button.link", { click }, label);
    };
    const named = (/** @type {Mark} */ { marker, points }) =>
      `${marker || "someone with no name"}${points && `, who gave ${points}`}`;
    const takeOver =
      theirs.length > 0 && button("Take it over", () => handMarks.takeOver(row, group.name));
    if (handMarks.hasBadPoints(row, group))
      return [
        el(
          "span.wrong",
          {},
          `Give a number from 0 to ${group.max_score}, with at most one decimal.`,
        ),
      ];
    if (takeOver)
      return [
        `${mine && isGiven(mine) ? "Also marked" : "Marked"} by ${theirs.map(named).join("; ")}. `,
        takeOver,
      ];
    if (mine && isGiven(mine)) return [];
    if (mine?.comment.trim()) return ["A comment reaches the student only with points or an item."];
    if (!earlier) return [];
    const { length } = handMarks.itemsOf([earlier]);
    const what = [earlier.points && `“${earlier.points}”`, length && counted(length, "item")]
      .filter(Boolean)
      .join(" and ");
    return [
      `Earlier files of this student’s got ${what}. `,
      button("Use it for these files", () => handMarks.change(row, group.name, earlier)),
    ];
  }

  changed() {
    this.status.replaceChildren();
    refresh();
  }

  /** @param {Item} item @param {Spot} [spot] */
  give(item, spot) {
    if (this.handMarks.isLocked(this.row, item.group)) {
      this.status.textContent = "That is another marker’s mark. To change it, first take it over.";
      return;
    }
    this.handMarks.toggle(this.row, item, spot);
    this.changed();
  }

  /** For those that have no mark yet. If all have one, it takes back such a mark. @param {ClassGroup[]} groups */
  giveFull(groups = this.groups.filter((group) => this.itemsOf(group).length > 0)) {
    const { row, handMarks } = this;
    const open = groups.filter(({ name }) => !handMarks.standing(row, name).some(isGiven));
    for (const { name, bonus } of open.length ? open : groups) {
      const start = bonus ? "0" : FULL;
      const mine = handMarks.mine(row, name);
      if (open.length) handMarks.change(row, name, { points: start });
      else if (mine?.points === start && !mine.comments?.length)
        handMarks.change(row, name, { points: "" });
    }
    this.changed();
  }

  /** @param {Spot} [spot] */
  beginItem(spot) {
    this.newItemSpot = spot;
    this.newItem.hidden = this.groups.length === 0;
    this.newItem.querySelector("input")?.focus();
  }

  /** A new item is given to this student at once. @param {Item} [item] */
  endItem(item) {
    this.newItem.hidden = true;
    if (item) this.give(item, this.newItemSpot);
    refresh();
    this.focus();
  }

  focus() {
    const stop = this.element.querySelector(".items") ?? this.element.querySelector(".stop");
    // A long rubric would otherwise push the student's name out of sight.
    const top = stop?.getBoundingClientRect().top ?? 0;
    if (stop instanceof HTMLElement)
      stop.focus({ preventScroll: top > 0 && top < innerHeight * 0.8 });
    if (stop instanceof HTMLInputElement) stop.select();
  }

  /** Enter leads through the rubric and then the other groups' fields, to the next student. @param {HTMLElement} target */
  goOn(target) {
    const { row, handMarks } = this;
    const stops = [...this.element.querySelectorAll(":is(input, textarea).stop")];
    const next = stops[stops.indexOf(target) + 1];
    const unmarked = this.groups.find(
      (group) => this.itemsOf(group).length > 0 && handMarks.points(row, group) === null,
    );
    if (target.ariaInvalid === "true") {
      this.status.textContent = "Mend the points first.";
    } else if (!target.matches(".stop")) {
      this.focus();
    } else if (unmarked && target.matches(".items")) {
      this.status.textContent = `${unmarked.name} has no mark yet. Press an item’s key, 0 if none applies, or n to skip.`;
    } else if (next instanceof HTMLElement) {
      next.focus();
    } else if (this.nextRow) {
      location.hash = addressWith({ student: this.nextRow.id, at: "" });
    } else {
      this.status.textContent = "That was the last student in this list.";
      required("#hand .hand-marks").focus();
    }
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const key = keyOf(event);
    if (key === "PageUp" || key === "PageDown") {
      const pane = document.querySelector(event.shiftKey ? ".columns > .stack" : ".listing");
      pane?.scrollBy(0, pane.clientHeight * (key === "PageUp" ? -0.5 : 0.5));
    } else if (key === "Escape") {
      if (!this.newItem.contains(target)) required("#verdict h2").focus({ preventScroll: true });
    } else if (key === "Enter" && !target.matches("button, a") && !this.newItem.contains(target)) {
      this.goOn(target);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** The keys that work outside any field. @param {LineComments} [lines] @returns {Record<string, () => void>} */
  actions(lines) {
    const { rubric } = this.handMarks;
    const spot = lines?.spotOf(document.activeElement);
    const items = this.groups.length > 0 ? rubric.items() : [];
    return {
      ...Object.fromEntries(items.map((item) => [rubric.keyOf(item), () => this.give(item, spot)])),
      0: () => this.giveFull(),
      a: () => this.beginItem(spot),
      l: () => lines?.enter(),
      m: () => this.focus(),
    };
  }
}

// The rubric: the assignment's items, with what markers added and changed.

/** One for each item in turn. The letters that are left out have other uses. */
const ITEM_KEYS = "123456789qwertyuiosdfghjkzxvb";

class Rubric {
  /** @param {Item[]} graded @param {ClassGroup[]} groups @param {Typed} typed */
  constructor(graded, groups, typed) {
    this.graded = graded;
    this.groups = groups;
    this.typed = typed;
    /** @type {Item[]} As of `version`. */
    this.current = [];
    this.version = 0;
  }

  /** The last edit wins, as in grade/staff/hand_rows.c. @returns {Item[]} */
  items() {
    if (this.version === this.typed.version) return this.current;
    const items = new Map(this.graded.map((item) => [item.name, item]));
    for (const edit of this.typed.all("item")) {
      const item = items.get(edit.name);
      if (item ? !isLater(edit, item) : edit.replaces !== undefined) continue;
      items.set(edit.name, item?.replaces === undefined ? edit : { ...item, ...editOf(edit) });
    }
    // An added item's name ends with the time, so each keeps its key as more are added.
    const age = (/** @type {Item} */ item) =>
      item.replaces === undefined ? item.name.slice(-8) : "";
    this.version = this.typed.version;
    return (this.current = [...items.values()]
      .filter((item) => this.groups.some(({ name }) => name === item.group))
      .sort((a, b) => Number(age(a) > age(b)) - Number(age(a) < age(b))));
  }

  /** @param {Item} item */
  keyOf(item) {
    return ITEM_KEYS[this.items().indexOf(item)] ?? "";
  }

  /** Null unless it has a sign, since a bare 2 could be given or taken off. @param {string} typed @param {string} group */
  pointsOf(typed, group) {
    const points = numberOf(typed);
    const most = this.groups.find(({ name }) => name === group)?.max_score ?? 0;
    return points === null || (points > 0 && !typed.includes("+")) || Math.abs(points) > most
      ? null
      : points;
  }

  /** @param {Item} item @param {Partial<Item>} changes */
  change(item, changes) {
    this.typed.put("item", [item.name], { ...item, ...changes }, [item]);
  }

  /** @param {string} group @param {number} points @param {string} sentence @returns {Item} */
  add(group, points, sentence) {
    const item = {
      name: `${slugOf(sentence, 4) || "item"}-${Date.now().toString(36)}`,
      group,
      points,
      sentence,
    };
    this.change(item, {});
    return item;
  }

  /** Only what no file has yet can be taken back. @param {Item} item */
  canRemove(item) {
    return this.typed.isMine(item) && !this.graded.some(({ name }) => name === item.name);
  }

  /** @param {Item} item */
  remove(item) {
    this.typed.forget(({ kind, name }) => kind === "item" && name === item.name);
  }
}

/** All that a marker can change of the assignment's own item. @param {Item} edit */
function editOf({ points, marker, typed_at }) {
  return { points, marker, typed_at };
}

const SIGN_ADVICE =
  "Give the points with a sign, such as -2 or +0.5, and no more than the group has.";

/** @param {Item} item @param {Rubric} rubric */
function itemPointsField(item, rubric) {
  const change = () => {
    const points = rubric.pointsOf(input.value, item.group);
    input.setCustomValidity(points === null ? SIGN_ADVICE : "");
    if (points === null) return void input.reportValidity();
    rubric.change(item, { points });
    refreshSoon();
  };
  const input = field(
    "input.points-field",
    `worth-${item.name}`,
    `Points for “${item.sentence}”`,
    withSign(item.points),
    { change },
  );
  return input;
}

/** The assignment's own sentences are changed there. @param {Item} item @param {Rubric} rubric */
function itemSentence(item, rubric) {
  if (item.replaces !== undefined) return el("span", {}, prose(item.sentence));
  const change = () => {
    if (input.value.trim()) rubric.change(item, { sentence: input.value.trim() });
    refreshSoon();
  };
  const input = field(
    "input.sentence",
    `sentence-${item.name}`,
    "What the student reads",
    item.sentence,
    { change },
  );
  return input;
}

/** It is never redrawn, so nothing half typed is lost. @param {Rubric} rubric @param {(item?: Item) => void} done */
function newItemForm(rubric, done) {
  const groups = rubric.groups.map(({ name }) => /** @type {[string, string]} */ ([name, name]));
  const group = chooser("Its group", groups, () => {});
  const points = field("input.points-field", "", "Its points", "-1", {
    input: () => points.setCustomValidity(""),
  });
  const sentence = field("input.sentence", "", "What the student reads", "", {
    required: "",
    pattern: ".*\\S.*",
    placeholder: "A new item: what the student reads",
  });
  const submit = (/** @type {Event} */ event) => {
    const worth = rubric.pointsOf(points.value, group.value);
    event.preventDefault();
    points.setCustomValidity(worth === null ? SIGN_ADVICE : "");
    if (worth === null) return void points.reportValidity();
    const item = rubric.add(group.value, worth, sentence.value.trim());
    sentence.value = "";
    done(item);
  };
  group.hidden = groups.length < 2;
  // Taking points off a bonus that starts from 0 would change nothing.
  const usual = rubric.groups.filter(({ bonus }) => !bonus);
  const first =
    usual.find(({ name }) => rubric.items().some((item) => item.group === name)) ?? usual[0];
  group.value = first?.name ?? group.value;
  const keydown = (/** @type {Event} */ event) => keyOf(event) === "Escape" && done();
  return el(
    "form.new-item.controls",
    { submit, keydown },
    sentence,
    points,
    group,
    el("button.button", {}, "Add"),
  );
}

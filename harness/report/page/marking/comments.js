// Comments on the lines of a student's source.

/** @typedef {{place: Remark, holds: (remark: Remark) => boolean}} Spot One line. */

class LineComments {
  /** @param {HTMLElement} listing @param {Row} row @param {Student} student @param {HandMarks} handMarks */
  constructor(listing, row, student, handMarks) {
    this.listing = listing;
    this.row = row;
    this.student = student;
    this.handMarks = handMarks;
    this.lines = /** @type {HTMLElement[]} */ ([...listing.querySelectorAll("tr")]);
    this.texts = student.files.map(({ text }) => text.split("\n"));
    /** The id of the line whose box is open. */
    this.open = "";
    listing.classList.add("takes-comments");
    listing.prepend(live("div.lost", () => this.makeRoom()));
    listing.addEventListener("click", (event) => this.onClick(event));
    listing.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** Where it is now, as comments_locate() has it; empty if its line is gone. @param {Remark} remark */
  idOf({ file, line = 0, seen }) {
    const { files, source_name } = this.student;
    const name = file ?? (files.length === 1 ? files[0].name : source_name);
    const found =
      files.find((it) => it.name === name) ?? files.find((it) => it.name.endsWith(`/${name}`));
    const bare = (/** @type {string} */ text) => text.replace(/\s/g, "");
    const wanted = seen && bare(seen.slice(1));
    const same = (found && line ? this.texts[files.indexOf(found)] : []).flatMap((text, i) =>
      bare(text) === wanted ? [i + 1] : [],
    );
    const now = same.includes(line) ? line : same.length === 1 && same[0];
    return now ? lineId({ file: found?.name, line: now }, this.student) : "";
  }

  /** @param {?Element} element @returns {Spot|undefined} The line that it is in. */
  spotOf(element) {
    const id = element?.closest(".listing tr")?.id ?? "";
    const [, file, line] = id.split("-").map(Number);
    if (!line) return undefined;
    const place = {
      file: this.student.files[file].name,
      line,
      seen: `|${this.texts[file][line - 1]}`,
    };
    return { place, holds: (remark) => this.idOf(remark) === id };
  }

  /** Comments outlast the files that they were made on. @returns {{mark: Mark, remark: Remark, id: string}[]} */
  all() {
    const { row, handMarks } = this;
    const items = handMarks.groups.flatMap(({ name }) => handMarks.standing(row, name));
    return [...handMarks.all(row).filter(({ group }) => !group), ...items].flatMap((mark) =>
      (mark.comments ?? []).map((remark) => ({ mark, remark, id: this.idOf(remark) })),
    );
  }

  /** Only the lines that need one get a live part, since a source may have thousands. @returns {Child[]} Those whose line is gone. */
  makeRoom() {
    for (const id of [this.open, ...this.all().map((it) => it.id)]) {
      const cell = this.lines.find((line) => line.id === id)?.lastElementChild;
      if (cell && !cell.querySelector(".live")) cell.append(live("div", () => this.draw(id)));
    }
    return this.all()
      .filter(({ id, remark }) => !id && !remark.item)
      .map(({ mark, remark }) => {
        const click = () => {
          this.replace(mark, remark, []);
          refresh();
        };
        const button =
          this.handMarks.typed.isMine(mark) && el("button.link.staff", { click }, "Take it back");
        return signedRemark(
          mark.marker,
          `${remark.line ? `On line ${remark.line} of an earlier version: ` : ""}${remark.text} `,
          button,
        );
      });
  }

  /** @param {Mark|undefined} mark @param {Remark|undefined} old @param {Remark[]} added */
  replace(mark, old, added) {
    const others = mark?.comments?.filter((it) => it !== old) ?? [];
    this.handMarks.change(this.row, "", { comments: [...others, ...added] }, [], mark?.source);
  }

  /** The marker's own comment there. @param {string} id */
  own(id) {
    return this.all().find(
      (it) => it.id === id && !it.mark.group && this.handMarks.typed.isMine(it.mark),
    );
  }

  /** @param {string} id @returns {Child[]} */
  draw(id) {
    const edited = id === this.open && this.own(id)?.remark;
    const said = this.all()
      .filter((it) => it.id === id && it.remark !== edited)
      .map(({ mark, remark }) => {
        const item = this.handMarks.rubric.items().find(({ name }) => name === remark.item);
        const points = item && el("span.quiet", {}, ` (${item.group} ${signed(item.points)})`);
        return signedRemark(mark.marker, item?.sentence ?? remark.text ?? "", points);
      });
    return [...said, id === this.open && this.box(id)];
  }

  /** @param {string} id */
  box(id) {
    const input = () => {
      const { mark = this.handMarks.mine(this.row, ""), remark } = this.own(id) ?? {};
      this.replace(
        mark,
        remark,
        box.value.trim() ? [{ text: box.value, ...this.spotOf(box)?.place }] : [],
      );
      refresh(true);
    };
    const attributes = {
      input,
      rows: 1,
      placeholder: "A comment on this line. Enter closes the box.",
    };
    const box = field(
      "textarea.staff",
      `say-${id}`,
      "Comment on this line",
      this.own(id)?.remark.text ?? "",
      attributes,
    );
    return box;
  }

  /** Opens the line's box, or closes it. @param {HTMLElement} line */
  toggle(line) {
    this.open = this.open === line.id ? "" : line.id;
    refresh();
    const box = line.querySelector("textarea");
    (box ?? line).focus();
    box?.setSelectionRange(box.value.length, box.value.length);
  }

  /** Puts the keyboard on the first line in sight. */
  enter() {
    this.listing.scrollIntoView({ block: "nearest" });
    const top = this.listing.getBoundingClientRect().top + required(".listing header").offsetHeight;
    (this.lines.find((line) => line.getBoundingClientRect().top >= top) ?? this.lines[0]).focus();
  }

  /** @param {Event} event */
  onClick({ target }) {
    const line = target instanceof Element && !target.matches("textarea") && target.closest("tr");
    if (line && !String(getSelection())) this.toggle(line);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const line = target.closest("tr");
    const key = event.ctrlKey || event.metaKey || event.altKey ? "" : keyOf(event);
    const steps = new Map([
      ["ArrowDown", 1],
      ["ArrowUp", -1],
      ["PageDown", 10],
      ["PageUp", -10],
      ["End", Infinity],
      ["Home", -Infinity],
    ]);
    const step = target.matches("textarea") ? undefined : steps.get(key);
    if (target === this.listing && (key === "ArrowDown" || key === "Enter")) {
      this.enter();
    } else if (line && step) {
      this.lines[
        Math.min(Math.max(this.lines.indexOf(line) + step, 0), this.lines.length - 1)
      ].focus();
    } else if (line && (key === "Enter" || key === (target === line ? "c" : "Escape"))) {
      this.toggle(line);
    } else if (line && key === "Escape") {
      required("#verdict h2").focus({ preventScroll: true });
    } else {
      return;
    }
    event.preventDefault();
  }
}

// Comments on the lines of a student's source.

class LineComments {
  /** @param {HTMLElement} listing @param {Row} row @param {Student} student @param {HandMarks} handMarks */
  constructor(listing, row, student, handMarks) {
    this.listing = listing;
    this.row = row;
    this.student = student;
    this.handMarks = handMarks;
    this.lines = /** @type {HTMLElement[]} */ ([...listing.querySelectorAll("tr")]);
    /** The id of the line whose box is open. */
    this.open = "";
    listing.classList.add("takes-comments");
    listing.prepend(live("span", () => this.makeRoom()));
    listing.addEventListener("click", (event) => this.onClick(event));
    listing.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** A file of one's own may leave out a folder, or the name of the only source. @param {Place} place */
  idOf({ file, line }) {
    const { files, source_name } = this.student;
    const name = file ?? (files.length === 1 ? files[0].name : source_name);
    const found =
      files.find((it) => it.name === name) ?? files.find((it) => it.name.endsWith(`/${name}`));
    return lineId({ file: found?.name ?? "", line }, this.student);
  }

  /** @param {?Element} element @returns {Place|undefined} The line that it is in. */
  placeOf(element) {
    const [, file, line] = element?.closest(".listing tr")?.id.split("-") ?? [];
    return line ? { file: this.student.files[Number(file)].name, line: Number(line) } : undefined;
  }

  /** @returns {{mark: Mark, remark: Remark}[]} */
  all() {
    return ["", ...this.handMarks.groups.map(({ name }) => name)]
      .flatMap((group) => this.handMarks.standing(this.row, group))
      .flatMap((mark) => (mark.comments ?? []).map((remark) => ({ mark, remark })));
  }

  /** Only the lines that need one get a live part, since a source may have thousands. */
  makeRoom() {
    for (const id of [this.open, ...this.all().map(({ remark }) => this.idOf(remark))]) {
      const cell = this.lines.find((line) => line.id === id)?.lastElementChild;
      if (cell && !cell.querySelector(".live")) cell.append(live("div", () => this.draw(id)));
    }
    return [];
  }

  /** The marker's own comment there. @param {string} id */
  own(id) {
    return this.handMarks.mine(this.row, "")?.comments?.find((remark) => this.idOf(remark) === id);
  }

  /** @param {string} id @returns {Child[]} */
  draw(id) {
    const isOpen = id === this.open;
    const said = this.all()
      .filter(({ remark }) => this.idOf(remark) === id && !(isOpen && remark === this.own(id)))
      .map(({ mark, remark }) => {
        const item = this.handMarks.rubric.items().find(({ name }) => name === remark.item);
        const points = item && el("span.quiet", {}, ` (${item.group} ${signed(item.points)})`);
        return signedRemark(mark.marker, item?.sentence ?? remark.text ?? "", points);
      });
    return [...said, isOpen && this.box(id)];
  }

  /** @param {string} id */
  box(id) {
    const input = () => {
      const own = this.own(id);
      const others = this.handMarks.mine(this.row, "")?.comments?.filter((it) => it !== own) ?? [];
      const added = box.value.trim() ? [{ text: box.value, ...this.placeOf(box) }] : [];
      this.handMarks.change(this.row, "", { comments: [...others, ...added] });
      refresh(true);
    };
    const placeholder = "A comment on this line. Enter closes the box.";
    const box = field(
      "textarea.staff",
      `say-${id}`,
      "Comment on this line",
      this.own(id)?.text ?? "",
      { input, rows: 1, placeholder },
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
    if (!line && (key === "ArrowDown" || key === "Enter")) {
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

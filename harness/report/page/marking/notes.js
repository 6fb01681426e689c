// Those who fail alike, and one note for them all.

const SETS_SHOWN = 4;

class Notes {
  /** @param {ClassData} data @param {Typed} typed */
  constructor(data, typed) {
    this.graded = data.marking.notes;
    /** What each program's failure is under today's cases. */
    this.failures = new Map(
      data.rows.flatMap(({ ways }) => ways.map((way) => [way.program, way.failure])),
    );
    this.typed = typed;
  }

  /** @returns {Note[]} Each marker's last on each set. The results win a tie. */
  all() {
    const keyOf = (/** @type {Note} */ note) => `${markerKey(note.marker)} ${note.set}`;
    const last = new Map(this.graded.filter(({ set }) => set).map((note) => [keyOf(note), note]));
    for (const note of this.typed.all("note")) {
      const graded = last.get(keyOf(note));
      const [seen, program] = note.set?.split("-") ?? [];
      const failure = graded?.failure ?? this.failures.get(program) ?? seen;
      if (isLater(note, graded ?? {})) last.set(keyOf(note), { ...note, failure });
    }
    return [...this.graded.filter(({ set }) => !set), ...last.values()];
  }

  /** @param {string} failure */
  on(failure) {
    return this.all().filter((note) => note.failure === failure);
  }

  /** @param {string} set @param {Row} like @param {string} text */
  write(set, like, text) {
    this.typed.put("note", [set], { like: like.id, text, set }, this.all());
  }
}

/** In a sheet, each part that fails has its own. @param {Row} row */
function waysOf(row) {
  return row.ways.length > 1 ? row.ways.filter(({ part }) => part) : row.ways;
}

/** @param {string} id @param {string} failure @param {Row} like @param {Notes} notes */
function noteBox(id, failure, like, notes) {
  return live("div.note-box", () => {
    const all = notes.on(failure);
    // Fewer cases can make one set of two, each with its note.
    const mine = all.filter((note) => note.set && notes.typed.isMine(note));
    const blank = {
      text: "",
      set: `${failure}-${like.ways.find((way) => way.failure === failure)?.program}`,
    };
    const words = "A note for all who fail in this way, now or later";
    const boxes = (mine.length ? mine : [blank]).map(({ text, set = "" }, i) => {
      const input = () => {
        notes.write(set, like, box.value);
        refresh(true);
      };
      const box = field("textarea", i ? `${id}-${i}` : id, words, text, {
        input,
        rows: 2,
        placeholder: words,
      });
      return box;
    });
    const others = all.filter((note) => note.text && !mine.includes(note));
    return [others.map((note) => signedRemark(note.marker, note.text)), boxes];
  });
}

/** @param {Row} row @param {ClassData} data @param {Notes} notes */
function studentNotes(row, data, notes) {
  return waysOf(row).map(({ failure, part }, index) => {
    const others = data.rows.filter(
      (other) => other !== row && other.ways.some((way) => way.failure === failure),
    );
    const at = String(data.rows.indexOf(row));
    const who = others.length
      ? ["Just like this: ", ...studentLinks(others, 4, { at })]
      : ["No one else fails just like this yet."];
    return el(
      "section.card.alike.staff",
      {},
      el("p.quiet", {}, part && el("b", {}, part, ". "), who),
      noteBox(`note-${index}`, failure, row, notes),
    );
  });
}

/** @param {[string, Row[]]} set @param {boolean} isOpen @param {ClassData} data @param {Notes} notes */
function alikeSet([failure, members], isOpen, data, notes) {
  const [example] = members;
  const { part } = example.ways.find((way) => way.failure === failure) ?? {};
  const student = readStudent(data.rows.indexOf(example));
  const finding = student.findings.find((it) => it.part === part);
  const changes = { filter: `alike:${failure.slice(0, 12)}`, search: "", section: "", at: "" };
  const hasNote = () => [
    notes.on(failure).some(({ text }) => text) && el("span.tag", {}, "has a note"),
  ];
  const summary = el(
    "summary",
    {},
    el("span.tally", {}, members.length),
    el("span.gist", {}, part && el("b", {}, `Part ${part}: `), prose(finding?.message ?? "")),
    live("span", hasNote),
  );
  const shown = el(
    "div.finding",
    {},
    el(
      "p.quiet",
      {},
      "For example, ",
      studentLink(example, changes),
      finding?.case && `, on the case ${finding.case}`,
    ),
    finding?.command_line && quoted("Command line", finding.command_line),
    finding ? evidence(finding, data) : [],
  );
  const said = el(
    "div.finding",
    {},
    el(
      "p.quiet",
      {},
      link("a", changes, `List all ${members.length}`),
      ": ",
      studentLinks(members, 4, changes),
    ),
    noteBox(`note-${failure}`, failure, example, notes),
  );
  return el(
    "li",
    {},
    el("details", isOpen ? { open: "" } : {}, summary, el("div.sides", {}, shown, said)),
  );
}

/** A note reaches every section, so each set is listed whole. @param {Row[]} rows @param {ClassData} data */
function alikeCard(rows, data) {
  const shown = new Set(rows);
  const sets = groupedBy([...data.rows].sort(byName), (row) =>
    waysOf(row).map(({ failure }) => failure),
  ).filter(([, members]) => members.length > 1 && members.some((row) => shown.has(row)));
  if (sets.length === 0) return null;
  const draw = (/** @type {[string, Row[]]} */ set) =>
    alikeSet(set, set === sets[0], data, data.handMarks.notes);
  const remark = "Each set fails the same cases and prints the same on them, so one note serves it";
  const element = card(
    "alike",
    "Fail alike",
    remark,
    foldedList("alike", "ul", sets, draw, sets.slice(0, SETS_SHOWN)),
  );
  element.classList.add("staff");
  return element;
}

// Marking by hand: the form below a student, and the card above the class table.

/** @param {HandMarks} handMarks @param {HTMLElement} status Where it says what it did. */
function downloadButton(handMarks, status) {
  const click = () => {
    const atFault = handMarks.rowsAtFault();
    const count = handMarks.all().length;
    if (atFault.length > 0) {
      const names = studentLinks(atFault, 10, { at: "" });
      status.replaceChildren(
        el("span.wrong", {}, "Nothing was downloaded. First mend the points of ", names, "."),
      );
    } else if (count === 0) {
      status.textContent = "No mark has been typed in this browser yet.";
    } else {
      const href = URL.createObjectURL(new Blob([handMarks.csv()], { type: "text/csv" }));
      el("a", { href, download: handMarks.fileName() }).click();
      status.textContent =
        `${handMarks.fileName()} holds ${counted(count, "row")}. Put it in hand-marks/ in the ` +
        "results folder, in place of your last one, and run cgrade grade again.";
      const others = handMarks.countTypedElsewhere();
      if (others)
        status.append(
          ` Keep the files with the ${counted(others, "mark")} that this browser did not make.`,
        );
    }
  };
  return el("button.button.download", { click }, "Download CSV");
}

/** @param {HandMarks} handMarks */
function storageWarning(handMarks) {
  const words = "This browser is not keeping what you type. Download it before you leave the page.";
  return !handMarks.isKept && el("span.wrong", {}, " ", words);
}

/** @param {Row[]} order The rows of the class table. @param {HandMarks} handMarks */
function markingCard(order, handMarks) {
  const open = order.filter((row) => handMarks.canBeMarked(row));
  const next = open.find((row) =>
    handMarks.groups.some((group) => handMarks.points(row, group) === null),
  );
  const status = el("p.quiet", { role: "status" }, storageWarning(handMarks));
  const name = /** @type {HTMLInputElement} */ (
    el("input", {
      value: handMarks.marker,
      size: 14,
      input: () => handMarks.setMarker(name.value),
      keydown: (event) =>
        /** @type {KeyboardEvent} */ (event).key === "Enter" && follow("#marking .start"),
    })
  );
  const groups = handMarks.groups.map((group) => `${group.name} (${group.max_score})`).join(", ");
  return card(
    "marking",
    "Marking by hand",
    `${groups}: ${handMarks.progress(order)} in the list below`,
    el(
      "div.controls",
      {},
      next &&
        link(
          "a.button.start",
          { student: next.id, at: "" },
          `Mark ${nameOf(next)}`,
          el("kbd", {}, "m"),
        ),
      el("label", {}, "Your name, for the file’s name ", name),
      downloadButton(handMarks, status),
    ),
    status,
  );
}

/** @param {Row} row @param {Group} group @param {HandMarks} handMarks @param {() => void} onChange */
function markingLine(row, group, handMarks, onChange) {
  const typed = handMarks.get(row, group.name);
  const [earlier] = handMarks.earlier(row, group.name);
  const note = el("p.note");
  const points = /** @type {HTMLInputElement} */ (
    el("input", {
      inputmode: "decimal",
      autocomplete: "off",
      value: typed?.points ?? "",
      placeholder: group.awaited ? "" : group.score,
      "aria-label": `Points for ${group.name}`,
    })
  );
  const comment = /** @type {HTMLTextAreaElement} */ (
    el(
      "textarea",
      {
        rows: 1,
        placeholder: group.comment ?? "Comment for the student",
        "aria-label": `Comment on ${group.name}`,
      },
      typed?.comment,
    )
  );
  const useEarlier = () => {
    points.value = earlier.points;
    comment.value = earlier.comment;
    save();
  };
  const explain = () => {
    const value = pointsOf(points.value, group.max_score);
    const isWrong = points.value.trim() !== "" && value === null;
    points.ariaInvalid = String(isWrong);
    note.replaceChildren();
    if (isWrong) {
      note.append(
        el(
          "span.wrong",
          {},
          `Give a number from 0 to ${group.max_score}, with at most one decimal.`,
        ),
      );
    } else if (value !== null && !group.awaited && value !== group.score) {
      note.append(
        `The results hold ${group.score}. If another marker gave that, remove their row.`,
      );
    } else if (value === null && comment.value.trim()) {
      note.append("A comment reaches the student only with points.");
    } else if (earlier && !points.value && !comment.value) {
      const button = el("button.link", { click: useEarlier }, "Use it for these files");
      note.append(`You typed “${earlier.points}” for earlier files of this student’s. `, button);
    }
  };
  const save = () => {
    handMarks.set(row, group.name, points.value, comment.value);
    explain();
    onChange();
  };
  explain();
  const label = el(
    "label",
    {},
    el("b", {}, group.name),
    points,
    el("span.quiet", {}, `/ ${group.max_score}`),
  );
  return el("div.line", { input: save }, label, comment, note);
}

function focusMarkingForm() {
  const field = document.querySelector("#hand input");
  if (!(field instanceof HTMLInputElement)) return;
  field.focus();
  field.select();
}

/**
 * Enter leads through the fields, and on to the next student who has something to mark.
 * @param {KeyboardEvent} event @param {Row|undefined} nextRow @param {HTMLElement} status
 */
function onMarkingKey(event, nextRow, status) {
  const fields = [...document.querySelectorAll("#hand :is(input, textarea)")];
  const field = fields.find((other) => other === event.target);
  if (!field || event.isComposing) return;
  const nextField = fields[fields.indexOf(field) + 1];
  if (event.key === "PageUp" || event.key === "PageDown") {
    const pane = document.querySelector(event.shiftKey ? ".columns > .stack" : ".listing");
    pane?.scrollBy(0, pane.clientHeight * (event.key === "PageUp" ? -0.5 : 0.5));
  } else if (event.key === "Escape") {
    required("#verdict h2").focus({ preventScroll: true });
  } else if (event.key !== "Enter" || event.shiftKey) {
    return;
  } else if (field.ariaInvalid === "true") {
    status.textContent = "Mend the points first.";
  } else if (nextField instanceof HTMLElement) {
    nextField.focus();
  } else if (nextRow) {
    location.hash = addressWith({ student: nextRow.id, at: "" });
  } else {
    status.textContent = "That was the last student in this list.";
    required("#hand .download").focus();
  }
  event.preventDefault();
}

/**
 * @param {Row} row @param {Student} student @param {Row[]} order
 * @param {Row} place In that list. @param {HandMarks} handMarks
 */
function markingForm(row, student, order, place, handMarks) {
  if (!handMarks.canBeMarked(row)) return null;
  const nextRow = order
    .slice(order.indexOf(place) + 1)
    .find((other) => handMarks.canBeMarked(other));
  const progress = el("span.progress");
  const status = el("p.quiet", { role: "status" });
  const onChange = () => {
    progress.replaceChildren(el("span", {}, handMarks.progress(order), storageWarning(handMarks)));
    status.replaceChildren();
  };
  const keys = [
    ["m", "mark"],
    ["Enter", "next"],
    ["PgDn", "source"],
    ["Shift PgDn", "findings"],
    ["Esc", "leave"],
  ];
  onChange();
  return el(
    "section.card.staff",
    {
      id: "hand",
      "aria-label": "Marking by hand",
      keydown: (event) => onMarkingKey(/** @type {KeyboardEvent} */ (event), nextRow, status),
    },
    student.groups
      .filter((group) => group.by_hand)
      .map((group) => markingLine(row, group, handMarks, onChange)),
    el(
      "div.controls",
      {},
      el("b", {}, nameOf(row)),
      progress,
      el(
        "span.keys.quiet",
        {},
        keys.flatMap(([key, use]) => [el("kbd", {}, key), ` ${use}`]),
      ),
      downloadButton(handMarks, status),
    ),
    status,
  );
}

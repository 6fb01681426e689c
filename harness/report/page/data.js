// What class_data.c embeds, and the words for it. The files of this folder, and of marking/, are
// joined in name order into one script, so none runs anything until startPage() is called.

/**
 * @typedef {"passed"|"failed"|"compile-error"|"missing"|"grader-error"|"incomplete"} Status
 *
 * @typedef {object} Row One student, as the class table shows them.
 * @property {string} id
 * @property {string} [name]
 * @property {string[]} logins
 * @property {string} [section]
 * @property {Status} status
 * @property {?number} score
 * @property {number} max_score
 * @property {(?number)[]} scores By the groups' numbers; null while a hand mark is awaited.
 * @property {number} passed Cases.
 * @property {number} total
 * @property {string} [failed] A bit for each case's number, four to a hexadecimal digit.
 * @property {boolean} [late]
 * @property {boolean} [adjusted]
 * @property {boolean} [repaired]
 * @property {boolean} [hinted]
 * @property {string[]} kinds Of finding, the most useful first, without notes.
 * @property {string[]} attention
 * @property {string[]} [held] Each fact that is lacking.
 * @property {string} [diagnosis] One id, or two joined by "+".
 * @property {string} [set] The id of the first student whose files are the same as these.
 * @property {string} source_tag Stands for these very files.
 * @property {string[]} all_tags Of all that the student has handed in.
 * @property {Mark[]} marks Those that the results hold.
 * @property {Way[]} ways
 *
 * @typedef {{name: string, number: number, max_score: number, by_hand: boolean, bonus: boolean}} ClassGroup
 *
 * @typedef {object} ClassData
 * @property {string} title
 * @property {Row[]} rows In the order of the students' own blocks.
 * @property {Map<string, string>} diagnoses A sentence for each.
 * @property {Map<string, number>} cases The number of each that someone fails.
 * @property {ClassGroup[]} groups
 * @property {Map<string, number>} sets The number of each, from 1, the largest first.
 * @property {Record<string, string>} kind_titles
 * @property {string} diff_legend
 * @property {ClassMarking} marking
 * @property {HandMarks} handMarks
 *
 * @typedef {object} Table
 * @property {string} caption
 * @property {number} columns
 * @property {string[]} cells
 * @property {number[]} marked
 * @property {number[]} faint
 * @property {string} [footer]
 * @property {boolean} [footer_marked]
 *
 * @typedef {{side: "both"|"expected"|"actual", number: number, text: string, paired: boolean}} DiffRow
 *
 * @typedef {{file?: string, line?: number}} Place
 *
 * @typedef {object} Charge
 * @property {string} [group] Absent for the penalty for wrong text.
 * @property {number} points
 * @property {boolean} [scaled] The group lost them only because cases of other groups fail.
 *
 * @typedef {Place & {code: string, text: string}} Step
 *
 * @typedef {object} Finding
 * @property {string} kind
 * @property {string} message
 * @property {string} [hint]
 * @property {string} [diagnosis]
 * @property {string} [part]
 * @property {string} [file]
 * @property {number} [line]
 * @property {number} cost
 * @property {string} [cost_text]
 * @property {Charge[]} [charges]
 * @property {{text: string}[]} [values]
 * @property {(Place & {call: string})[]} [calls]
 * @property {Step[]} [steps]
 * @property {string} [passing_input]
 * @property {string} [command_line]
 * @property {string} [source_line]
 * @property {string} [detail]
 * @property {number} [count]
 * @property {string} [case]
 * @property {string} [input]
 * @property {string} [actual]
 * @property {{rows: DiffRow[], more: boolean}} [diff]
 * @property {Table[]} [view]
 * @property {string} [command]
 *
 * @typedef {object} Group
 * @property {string} name
 * @property {number} score
 * @property {number} max_score
 * @property {number} total Cases.
 * @property {string} remark
 * @property {boolean} [hidden]
 * @property {boolean} [bonus]
 * @property {boolean} [by_hand]
 * @property {boolean} [awaited]
 * @property {string} [comment]
 *
 * @typedef {{name: string, points: number, reason: string}} Correction
 * @typedef {Place & {makes_it_compile?: boolean, before?: string, after?: string, score?: number}} Hint
 * @typedef {{name: string, text: string, cut?: boolean}} SourceFile
 *
 * @typedef {object} Student The record of docs/results.md, with the source.
 * @property {string} [error]
 * @property {Group[]} groups
 * @property {number} [penalty] If there is one, it is the first correction.
 * @property {Correction[]} corrections
 * @property {string} [repair_diff]
 * @property {Hint} [hint]
 * @property {boolean} [hint_sought]
 * @property {string} [accept_hint] The command that makes a repair of the hint's edit.
 * @property {Finding[]} findings
 * @property {(Remark & {group?: string, points?: number, source_line?: string})[]} [comments]
 * @property {?string} reading
 * @property {{total: number, under_valgrind: number}} cases
 * @property {string[]} failed_cases The first few.
 * @property {number} failed_count
 * @property {string} [source_name]
 * @property {string} [source_path]
 * @property {string} [source_sha256]
 * @property {string} [submitted_at]
 * @property {string} [seed]
 * @property {string[]} tools
 * @property {string[]} containment
 * @property {string} [release] The command that lets a held mark go up.
 * @property {string} replay The command that runs it again.
 * @property {SourceFile[]} files
 */

/** @type {Record<Status, {label: string, sign: string, tone: string}>} */
const STATUSES = {
  passed: { label: "Passed", sign: "✓", tone: "good" },
  failed: { label: "Marks lost", sign: "✕", tone: "caution" },
  "compile-error": { label: "Did not compile", sign: "!", tone: "bad" },
  missing: { label: "Missing", sign: "–", tone: "plain" },
  "grader-error": { label: "Grader error", sign: "?", tone: "bad" },
  incomplete: { label: "Incomplete", sign: "?", tone: "bad" },
};

/** Reasons to look at a submission, the most pressing first: a status, or an `attention` name. */
const REASONS = new Map([
  ["held", "Held, and so in no upload"],
  ["grader-error", "Grader error, so no mark yet"],
  ["incomplete", "Not fully checked, so no mark yet"],
  ["regrade-failed", "Regrade failed; the earlier mark stands"],
  ["locked", "The LMS will not take a mark"],
  ["stale-hand-mark", "Source changed since it was marked by hand"],
  ["stale-repair", "Source changed, so its repair was set aside"],
  ["stale-adjustment", "Source changed since its adjustment"],
  ["time-unknown", "No time of submission, so it may be late"],
  ["may-be-prompt", "Lacks only text that may be a prompt"],
  ["many-answers", "Prints the answer among others, or too early"],
  ["draft", "A draft that was never submitted"],
  ["compile-error", "Did not compile"],
  ["cut-short", "Cases failed on less than their full time"],
  ["partly-checked", "Memory was not checked on every case"],
  ["fails-only-unseen-cases", "Fails only the cases that it could not see"],
  ["breaks-rule", "Breaks a rule of the assignment"],
  ["not-portable", "Written for another compiler or system"],
  ["several-files", "Several candidate files"],
  ["wrong-format", "Right answers in the wrong format"],
  ["wrong-output-beside-memory-fault", "Wrong output beside a memory fault"],
  ["identical-files", "Identical files"],
]);

/** The whole class starts with this flag, so it is counted apart from the reasons. */
const AWAITS_HAND_MARKS = "awaits-hand-marks";

/** @returns {ClassData} */
function readClass() {
  const data = JSON.parse(required("#class-data").textContent ?? "");
  const sets = groupedBy(data.rows, (/** @type {Row} */ row) => (row.set ? [row.set] : []));
  const whole = {
    ...data,
    diagnoses: new Map(Object.entries(data.diagnoses)),
    cases: new Map(Object.entries(data.cases)),
    groups: Object.entries(data.groups)
      .map(([name, group]) => ({ name, ...group }))
      .sort((a, b) => a.number - b.number),
    sets: new Map(sets.map(([id], index) => [id, index + 1])),
  };
  return Object.assign(whole, { handMarks: new HandMarks(whole) });
}

/** @param {number} index @returns {Student} */
function readStudent(index) {
  return JSON.parse(document.getElementsByClassName("student-data")[index].textContent ?? "");
}

/** @param {Row} row @returns {string[]} Keys of REASONS, as a rule. */
function reasonsOf(row) {
  const flags = row.attention.filter((flag) => flag !== AWAITS_HAND_MARKS);
  // In a sheet, one part may not have compiled.
  const status = row.kinds.includes("compile-error") && ran(row) ? "compile-error" : row.status;
  return REASONS.has(status) ? [status, ...flags] : flags;
}

/** @param {string} reason */
function reasonLabel(reason) {
  return REASONS.get(reason) ?? idAsWords(reason);
}

/** @param {Row} row @param {number} number The case's. */
function fails(row, number) {
  return Boolean((parseInt(row.failed?.[number >> 2] ?? "0", 16) >> (number & 3)) & 1);
}

/** @param {Row} row @param {ClassData} data @returns {number} 0 if its files are like no others. */
function setOf(row, data) {
  return data.sets.get(row.set ?? "") ?? 0;
}

/** @param {Row} row @returns {string[]} */
function misconceptionsOf(row) {
  return row.diagnosis ? row.diagnosis.split("+") : [];
}

/** Whether the program was run and marked. @param {Row} row */
function ran(row) {
  return row.status === "passed" || row.status === "failed";
}

/** @param {Row} row */
function nameOf(row) {
  return row.name || row.id;
}

/** @param {Row[]} rows */
function maximumOf(rows) {
  return rows.reduce((most, row) => Math.max(most, row.max_score), 0);
}

/** @param {number} value */
function toOnePlace(value) {
  return String(Math.round(value * 10) / 10);
}

/** @param {number[]} values */
function meanOf(values) {
  return values.length
    ? toOnePlace(values.reduce((sum, value) => sum + value, 0) / values.length)
    : "–";
}

const NAME_ORDER = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/** @param {Row} a @param {Row} b */
function byName(a, b) {
  return NAME_ORDER.compare(nameOf(a), nameOf(b));
}

/** @param {string} id Such as "stops-early". */
function idAsWords(id) {
  return id.charAt(0).toUpperCase() + id.slice(1).replaceAll("-", " ");
}

/**
 * The items under each key, the largest set first.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string[]} keysOf
 * @returns {[string, T[]][]}
 */
function groupedBy(items, keysOf) {
  /** @type {Map<string, T[]>} */
  const sets = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) {
      if (!sets.has(key)) sets.set(key, []);
      sets.get(key)?.push(item);
    }
  }
  return [...sets].sort((a, b) => b[1].length - a[1].length);
}

// What class_data.c embeds, and the words for it. The files of this folder are joined in name
// order into one script, so none runs anything until startPage() is called.

/**
 * @typedef {"passed"|"failed"|"compile-error"|"missing"|"grader-error"|"incomplete"} Status
 *
 * @typedef {object} Row One student, as the class table shows them.
 * @property {string} id
 * @property {string} [name]
 * @property {Status} status
 * @property {?number} score
 * @property {number} max_score
 * @property {number} passed Cases.
 * @property {number} total
 * @property {boolean} late
 * @property {boolean} adjusted
 * @property {string[]} kinds Of finding, the most useful first, without notes.
 * @property {string[]} attention
 * @property {string} [diagnosis] One id, or two joined by "+".
 * @property {string} [hash] Of the source, if another student's is the same.
 *
 * @typedef {object} ClassData
 * @property {Row[]} rows In the order of the students' own blocks.
 * @property {Record<string, string>} misconceptions A sentence for each diagnosis.
 * @property {Record<string, number>} failed_cases How many students fail each.
 * @property {Record<string, number>} earned In each group, by all the programs that ran.
 * @property {Record<string, number>} offered
 * @property {Record<string, string>} kind_titles
 * @property {string} diff_legend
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
 * @typedef {object} Finding
 * @property {string} kind
 * @property {string} message
 * @property {string} [hint]
 * @property {string} [diagnosis]
 * @property {number} [line]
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
 * @typedef {{name: string, score: number, max_score: number, hidden?: boolean, remark: string}} Group
 *
 * @typedef {object} Student The record of docs/results.md, with the source.
 * @property {string} [error]
 * @property {Group[]} groups
 * @property {number} [penalty]
 * @property {{points: number, reason: ?string}} [adjustment]
 * @property {Finding[]} findings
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
 * @property {string} replay The command that runs it again.
 * @property {string} source
 * @property {boolean} source_cut
 *
 * @typedef {{label: string, test: (row: Row) => boolean}} Filter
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
  ["grader-error", "Grader error, so no mark yet"],
  ["incomplete", "Not fully checked, so no mark yet"],
  ["regrade-failed", "Regrade failed; the earlier mark stands"],
  ["stale-adjustment", "Source changed since its adjustment"],
  ["compile-error", "Did not compile"],
  ["not-portable", "Written for another compiler or system"],
  ["several-files", "Several candidate files"],
  ["wrong-format", "Right answers in the wrong format"],
  ["wrong-output-beside-memory-fault", "Wrong output beside a memory fault"],
  ["identical-files", "Identical files"],
]);

/** @returns {ClassData} */
function readClass() {
  return JSON.parse(required("#class-data").textContent ?? "");
}

/** @param {number} index @returns {Student} */
function readStudent(index) {
  return JSON.parse(document.getElementsByClassName("student-data")[index].textContent ?? "");
}

/** @param {Row} row @returns {string[]} Keys of REASONS. */
function reasonsOf(row) {
  return REASONS.has(row.status) ? [row.status, ...row.attention] : row.attention;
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

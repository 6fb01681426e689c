// What markers say. The results give it in the same form as the browser keeps it, so the page shows
// the two as one. grade/staff/hand_marks.h has the rule for which of two stands.

/**
 * @typedef {object} Signed
 * @property {string} marker
 * @property {string} [typed_at] In ISO 8601. Without it, the row was written some other way.
 *
 * @typedef {Place & {text?: string, item?: string, seen?: string}} Remark A comment on a line, or an item
 *   by name. `seen` is "|" and the line as the marker saw it.
 *
 * @typedef {object} MarkFields All that one marker says of one group of one student's.
 * @property {string} [id] The student's, unless it stands in their row.
 * @property {string} group Empty for the marker's comments on lines.
 * @property {string} source The tag of the files that the marker saw.
 * @property {string} points As typed, so perhaps no number.
 * @property {string} comment
 * @property {Remark[]} [comments]
 * @property {string} replaces The other markers whose word it takes the place of, with "|" between.
 * @property {boolean} [is_written] In a file that the page did not make.
 * @typedef {Signed & MarkFields} Mark
 *
 * @typedef {object} ItemFields
 * @property {string} name
 * @property {string} group
 * @property {string} sentence
 * @property {number} points
 * @property {number} [replaces] Its points in assignment.ini, if it is there.
 * @typedef {Partial<Signed> & ItemFields} Item
 *
 * @typedef {object} NoteFields
 * @property {string} like A student's id.
 * @property {string} text
 * @property {string} [set] If it was typed on the page: the failure, a "-", and the program.
 * @property {string} [failure] What that failure has become under today's cases.
 * @typedef {Signed & NoteFields} Note
 *
 * @typedef {{failure: string, program: string, part?: string}} Way How a program, or one part of it, fails.
 * @typedef {{folder: string, rubric: Item[], notes: Note[]}} ClassMarking
 */

/** In place of points, so that they follow the maximum. */
const FULL = "full";

/** Names that differ only in capitals or punctuation would give one file name. @param {string} name */
function markerKey(name) {
  return wordsOf(name).join(" ");
}

/** @param {Partial<Signed>} a @param {Partial<Signed>} b */
function isLater(a, b) {
  return (a.typed_at ?? "") > (b.typed_at ?? "");
}

/** @param {string} text @param {number} most Words. */
function slugOf(text, most) {
  return wordsOf(text).slice(0, most).join("-").toLowerCase().slice(0, 40);
}

/** At most one decimal, after a point or a comma. @param {string} typed @returns {?number} */
function numberOf(typed) {
  const text = typed.trim().replace(",", ".").replace("−", "-");
  return /^[+-]?(\d+(\.\d?0*)?|\.\d0*)$/.test(text) ? Number(text) : null;
}

/** @param {string} typed @param {number} most @returns {?number} Null unless it is a fit mark. */
function pointsOf(typed, most) {
  const points = typed.trim().toLowerCase() === FULL ? most : numberOf(typed);
  return points !== null && points >= 0 && points <= most ? points : null;
}

// What diagnose/playback.c and inspect/states.c embed, and questions about it. Steps, cells, things
// and scopes are known by their indexes.

/**
 * @typedef {string|number[]} Bytes Numbers if they are not UTF-8.
 * @typedef {{name: string, value?: string, from?: number}} Reading `from` is the step that made it.
 *
 * @typedef {object} PlayedStep The state is that after it.
 * @property {string} file
 * @property {number} line
 * @property {"statement"|"condition"|"switch"|"call"|"return"} [kind]
 * @property {string} [code]
 * @property {string} [result]
 * @property {Reading[]} [values]
 * @property {Reading[]} [sets]
 * @property {boolean} [unfinished]
 * @property {number} scope
 * @property {number} read Bytes of the input, in all.
 * @property {number} printed
 *
 * @typedef {{thing?: number, cell?: number, whole?: boolean, gone?: boolean}} Pointer
 * @typedef {[step: number, value: string|Pointer|null, isSet: boolean]} Change null is no value.
 * @typedef {number|null|{items: Shape[], length: number}|{members: [string, Shape][]}} Shape
 * @typedef {{name?: string, shape: Shape, from?: number, until?: number}} Thing A block has no
 *   name, and a struct of the instructor's code an empty one. A call's variables have no `from`.
 *
 * @typedef {object} Playback
 * @property {{name: Bytes, text: Bytes}[]} files
 * @property {string} [case] With none, every case is hidden, and all that follows is absent.
 * @property {string} [command_line]
 * @property {Bytes} input
 * @property {Bytes} output
 * @property {Bytes} [expected]
 * @property {number} [wrong_at] The first byte of the output that is wrong, or is missing.
 * @property {boolean} [printed_outside] The instructor's code printed that byte.
 * @property {boolean} [differs] The output is not that of the run that was judged.
 * @property {number} skipped Steps before the first.
 * @property {"exit"|"fault"|"endless"|"goes-on"} ending
 * @property {PlayedStep[]} steps
 * @property {Thing[]} things
 * @property {Change[][]} cells
 * @property {{name: string, things: number[], caller: number}[]} scopes -1 is no caller.
 */

/** @param {Bytes} bytes */
function bytesOf(bytes) {
  return typeof bytes === "string" ? new TextEncoder().encode(bytes) : Uint8Array.from(bytes);
}

/** Control characters become their pictures. @param {Uint8Array} bytes */
function textOf(bytes) {
  return new TextDecoder()
    .decode(bytes)
    .replace(/\r\n/g, "\n")
    .replace(/[\0-\b\v-\x1f]/g, (c) => String.fromCharCode(0x2400 + c.charCodeAt(0)));
}

/** How many of a cell's changes have happened by that step. @param {Change[]} changes */
function changesBy(changes, /** @type {number} */ step) {
  let [low, high] = [0, changes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (changes[middle][0] <= step) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @param {Playback} playback @param {number} cell @param {number} step */
function cellAt(playback, cell, step) {
  const changes = playback.cells[cell];
  let at = changesBy(changes, step) - 1;
  const value = changes[at]?.[1] ?? null;
  while (at >= 0 && !changes[at][2]) at--;
  return { value, setAt: changes[at]?.[0] };
}

/** The outermost first. @param {Playback} playback @param {number} step */
function callsAt(playback, step) {
  const calls = [];
  for (let at = playback.steps[step].scope; at >= 0; at = playback.scopes[at].caller)
    calls.push(playback.scopes[at]);
  return calls.reverse();
}

/**
 * The step to open at, and what is known to go wrong there.
 * @param {Playback} playback @param {Finding} [finding] That the case is an example of.
 * @returns {{step: number, remark?: string}}
 */
function openingOf(playback, finding) {
  const { steps, wrong_at, ending } = playback;
  const last = steps.length - 1;
  if (!finding) return { step: 0 };
  if (wrong_at !== undefined) {
    const step = steps.findIndex(({ printed }) => printed > wrong_at);
    if (playback.printed_outside) {
      const remark = "After this step, the code that called yours prints the first wrong character.";
      return { step: step < 0 ? last : Math.max(0, step - 1), remark };
    }
    if (step >= 0) return { step, remark: "This step prints the first wrong character." };
    if (ending === "exit" && wrong_at >= bytesOf(playback.output).length)
      return { step: last, remark: "The program ends here, and some output is missing." };
  }
  if (finding.kind === "uninitialised") {
    const step = steps.findIndex(({ values }) => values?.some(({ value }) => value === undefined));
    if (step >= 0) return { step, remark: "This step reads a variable that has no value yet." };
    const onLine = steps.findIndex(({ line }) => line === finding.line);
    if (onLine >= 0) return { step: onLine };
  }
  if (ending === "fault") return { step: last, remark: "It goes wrong in this step." };
  if (ending === "endless") return { step: last, remark: "It is still going, and was stopped." };
  return { step: last };
}

// Which students a filter or a search leaves in the class table.

/** @typedef {{label: string, test: (row: Row) => boolean}} Filter */

const BANDS = 10;

/** @param {number} band @param {ClassData} data */
function bandEdge(band, data) {
  return toOnePlace((band * maximumOf(data.rows)) / BANDS);
}

/** Full marks have a band of their own. @param {number} band @param {ClassData} data @returns {Filter} */
function bandFilter(band, data) {
  const range = `From ${bandEdge(band, data)} to under ${bandEdge(band + 1, data)}`;
  return {
    label: band === BANDS ? "Full marks" : range,
    test: (row) =>
      row.score !== null &&
      Math.min(Math.floor(percent(row.score, row.max_score) / BANDS), BANDS) === band,
  };
}

/** Each is also a flag in the table. @type {Map<string, Filter & {flag: string}>} */
const FLAG_FILTERS = new Map([
  [
    "look",
    { label: "Need a look", flag: "needs a look", test: (row) => reasonsOf(row).length > 0 },
  ],
  ["held", { label: "Held", flag: "held", test: (row) => Boolean(row.held) }],
  [
    "to-mark",
    {
      label: "To mark by hand",
      flag: "to mark",
      test: (row) => row.attention.includes(AWAITS_HAND_MARKS),
    },
  ],
  ["late", { label: "Late", flag: "late", test: (row) => Boolean(row.late) }],
  ["adjusted", { label: "Adjusted", flag: "adjusted", test: (row) => Boolean(row.adjusted) }],
  ["repaired", { label: "Repaired", flag: "repaired", test: (row) => Boolean(row.repaired) }],
  ["hinted", { label: "One edit mends it", flag: "one edit", test: (row) => Boolean(row.hinted) }],
]);

/** @param {string} name Such as "late" or "case:merge-twice". @param {ClassData} data @returns {Filter} */
function filterNamed(name, data) {
  const [kind] = name.split(":", 1);
  const key = name.slice(kind.length + 1);
  switch (kind) {
    case "band":
      return bandFilter(Number(key), data);
    case "status":
      return {
        label: STATUSES[/** @type {Status} */ (key)]?.label ?? key,
        test: (row) => row.status === key,
      };
    case "reason":
      return { label: reasonLabel(key), test: (row) => reasonsOf(row).includes(key) };
    case "set":
      return {
        label: `Identical files, set ${key}`,
        test: (row) => String(setOf(row, data)) === key,
      };
    case "mistake":
      return { label: idAsWords(key), test: (row) => misconceptionsOf(row).includes(key) };
    case "kind":
      return { label: data.kind_titles[key] ?? key, test: (row) => row.kinds.includes(key) };
    case "case": {
      const number = data.cases.get(key);
      return { label: `Fails ${key}`, test: (row) => number !== undefined && fails(row, number) };
    }
    case "group": {
      const { number = -1, max_score: most = 0 } =
        data.groups.find((group) => group.name === key) ?? {};
      return {
        label: `Lost points in ${key}`,
        test: (row) => ran(row) && (row.scores[number] ?? most) < most,
      };
    }
    case "alike":
      return {
        label: "Fail alike",
        test: (row) => row.ways.some(({ failure }) => failure.startsWith(key)),
      };
    case "item":
      return {
        label:
          data.handMarks.rubric
            .items()
            .find((item) => item.name === key)
            ?.sentence.replaceAll("`", "") ?? key,
        test: (row) => data.handMarks.itemsGiven(row).some((item) => item.name === key),
      };
    case "marker":
      return {
        label: `Marked by ${data.handMarks.markers().get(key) || "someone with no name"}`,
        test: (row) =>
          data.handMarks.groups.some((group) =>
            data.handMarks.markersOf(row, group.name).includes(key),
          ),
      };
    default:
      return FLAG_FILTERS.get(name) ?? { label: "Everyone", test: () => true };
  }
}

/** @param {Row} row @param {string} section */
function isInSection(row, section) {
  return !section || row.section === section;
}

/** In English, so that "o" finds "ø" whatever the browser's language makes of that letter. */
const LETTER_ORDER = new Intl.Collator("en", { sensitivity: "base" });

/** In capitals, which join "ı" to "i". @param {string} text @returns {string[]} */
function wordsOf(text) {
  return text.toUpperCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** Where a search may start: "O'Brien" also as one word, a number in an id, any Han character. @param {string} text */
function searchWordsOf(text) {
  const joined = text.replace(/['’-]/g, "");
  const inner = [...text.matchAll(/[1-9]\d*|(?=(\p{sc=Han}+))/gu)].map(
    (match) => match[1] ?? match[0],
  );
  return [
    ...new Set([...wordsOf(text), ...wordsOf(joined), ...(text.match(/\d+/g) ?? []), ...inner]),
  ];
}

/** Whether each word that is sought starts one of `words`. @param {string[]} words @param {string[]} sought */
function matchesSearch(words, sought) {
  // U+FFFF sorts after every letter.
  return sought.every((start) =>
    words.some(
      (word) =>
        LETTER_ORDER.compare(word, start) >= 0 && LETTER_ORDER.compare(word, `${start}\uffff`) < 0,
    ),
  );
}

/** Those whose whole id, login or name it is, with its words in any order. @param {string} text @param {Row[]} rows */
function rowsCalled(text, rows) {
  const keyOf = (/** @type {string} */ words) =>
    wordsOf(words.replace(/['’]/g, "")).sort(LETTER_ORDER.compare).join(" ");
  const sought = keyOf(text);
  return rows.filter(({ id, name, logins }) =>
    [id, name ?? "", ...logins].some(
      (it) => sought && LETTER_ORDER.compare(keyOf(it), sought) === 0,
    ),
  );
}

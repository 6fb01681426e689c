// What was typed in this browser for one results folder. Each mark, item and note is an entry of
// its own, under its marker's name, so that no tab or marker ever writes over another's.

/**
 * @typedef {{mark: Mark, item: Item & Signed, note: Note}} Kinds
 * @typedef {{kind: keyof Kinds, about: string[], title: string}} Filed
 */

/** Every file that is opened from the disk may share one store. */
const TYPED_PREFIX = "cgrade typed ";
const LAST_MARKER = "cgrade last marker";
/** The page of cgrade 1.1 kept one name for the whole browser. */
const OLD_MARKER = "cgrade marker";

class Typed {
  /** @param {string} folder @param {string} title */
  constructor(folder, title) {
    this.prefix = `${TYPED_PREFIX}${folder} `;
    this.title = title;
    /** @type {Map<string, Filed & Signed>} */
    this.entries = new Map();
    /** Grows with each change, so that what is worked out from the entries can be kept. */
    this.version = 0;
    /** False once the browser has refused to store something. */
    this.isKept = true;
    this.marker = "";
    /** In each file's name, so that a download from one browser never replaces another's. */
    this.browser = Math.random().toString(36).slice(2, 6);
    this.withStorage(() => (this.browser = localStorage["cgrade browser"] ??= this.browser));
    this.load();
    addEventListener("beforeunload", (event) => {
      if (!this.isKept && this.entries.size > 0) event.preventDefault();
    });
  }

  /** @param {() => void} action */
  withStorage(action) {
    try {
      action();
    } catch {
      this.isKept = false;
    }
  }

  /** @param {string} prefix @returns {[string, any][]} */
  stored(prefix) {
    /** @type {[string, any][]} */
    let found = [];
    this.withStorage(() => {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
      found = keys.map((key) => [key, JSON.parse(localStorage[key])]);
    });
    return found;
  }

  /** A tab keeps its marker, whoever gives their name in another. */
  load() {
    const stored = this.stored(this.prefix);
    this.entries = new Map([...(this.isKept ? [] : this.entries), ...stored]);
    this.version++;
    this.withStorage(() => {
      this.marker =
        sessionStorage[LAST_MARKER] ?? localStorage[LAST_MARKER] ?? localStorage[OLD_MARKER] ?? "";
      if (this.marker) sessionStorage[LAST_MARKER] = this.marker;
    });
  }

  /** @template {keyof Kinds} K @param {K} kind @returns {Kinds[K][]} */
  all(kind) {
    return /** @type {any[]} */ ([...this.entries.values()]).filter((entry) => entry.kind === kind);
  }

  /** @param {Partial<Signed>} entry */
  isMine({ marker }) {
    return marker !== undefined && markerKey(marker) === markerKey(this.marker);
  }

  /** @param {Filed & Signed} entry */
  keyOf({ kind, marker, about }) {
    return this.prefix + JSON.stringify([kind, markerKey(marker), ...about]);
  }

  /** @param {Filed & Signed} entry */
  keep(entry) {
    this.entries.set(this.keyOf(entry), entry);
    this.version++;
    this.withStorage(() => localStorage.setItem(this.keyOf(entry), JSON.stringify(entry)));
  }

  /** @param {(entry: any) => boolean} test */
  forget(test) {
    for (const [key, entry] of this.entries) {
      if (!test(entry)) continue;
      this.entries.delete(key);
      this.withStorage(() => localStorage.removeItem(key));
    }
    this.version++;
  }

  /**
   * Keeps it as the marker's own, and as later than all of `seen`, whatever the clocks say.
   * @param {keyof Kinds} kind @param {string[]} about @param {object} fields
   * @param {Partial<Signed>[]} seen
   */
  put(kind, about, fields, seen) {
    const times = seen.map(({ typed_at }) => Date.parse(typed_at ?? "") + 1 || 0);
    const typed_at = new Date(Math.max(Date.now(), ...times)).toISOString();
    this.keep({ ...fields, kind, about, title: this.title, marker: this.marker, typed_at });
  }

  /** What was typed before anyone gave a name becomes theirs. @param {string} name */
  setMarker(name) {
    const nameless = this.marker ? [] : [...this.entries.values()].filter(({ marker }) => !marker);
    this.marker = markerKey(name) && name.replaceAll("|", " ").trim().replace(/\s+/g, " ");
    this.forget((entry) => nameless.includes(entry));
    for (const entry of nameless) {
      const named = { ...entry, marker: this.marker };
      if (!isLater(this.entries.get(this.keyOf(named)) ?? {}, named)) this.keep(named);
    }
    this.withStorage(() => (sessionStorage[LAST_MARKER] = localStorage[LAST_MARKER] = this.marker));
  }
}

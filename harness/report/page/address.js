// All that the reader has chosen is kept in the address, after the "#". So a reload, the browser's
// Back and a link that is passed on all show the same list and the same place in it.

/**
 * @typedef {object} Address Each part is empty until it is chosen.
 * @property {string} section
 * @property {string} filter As filterNamed() reads it.
 * @property {string} search
 * @property {string} sort A column's title, after "-" for a falling order.
 * @property {string} open The names of the lists that are unfolded, with spaces between.
 * @property {string} at The place in the list, as an index of the class's rows.
 * @property {string} student The id of the one who is open.
 *
 * @typedef {Partial<Address>} Changes
 */

/** @returns {Address} */
function readAddress() {
  const none = { section: "", filter: "", search: "", sort: "", open: "", at: "", student: "" };
  return { ...none, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
}

/** @param {Changes} changes */
function addressWith(changes) {
  const parts = Object.entries({ ...readAddress(), ...changes }).filter(([, value]) => value);
  // A bare "#" would scroll to the top.
  return `#${parts.map(([key, value]) => `${key}=${encodeURIComponent(value)}`).join("&") || "all"}`;
}

/** @type {WeakMap<Element, Changes>} */
const LINK_CHANGES = new WeakMap();

/**
 * A link that changes some parts of the address, and keeps the rest.
 * @param {string} tag @param {Changes} changes @param {...(Child|Child[])} children
 */
function link(tag, changes, ...children) {
  const element = el(tag, { href: addressWith(changes) }, ...children);
  LINK_CHANGES.set(element, changes);
  return element;
}

/** The parts that a link keeps may have changed since it was made. @param {Event} event */
function refreshLink({ target }) {
  const element = target instanceof Element && target.closest("a");
  const changes = element && LINK_CHANGES.get(element);
  if (element && changes) element.setAttribute("href", addressWith(changes));
}

/** Changes the address and adds no step to the browser's history. @param {Changes} changes */
function amendAddress(changes) {
  history.replaceState(history.state, "", addressWith(changes));
}

// Parts of the page that are drawn again whenever something is typed, here or in another tab.

/** @type {WeakMap<Element, () => (Child|Child[])[]>} */
const LIVE_PARTS = new WeakMap();

/** @param {string} tag @param {() => (Child|Child[])[]} draw */
function live(tag, draw) {
  const element = el(`${tag}.live`, {}, ...draw());
  LIVE_PARTS.set(element, draw);
  return element;
}

/** The keyboard stays on whatever has the same id. @param {boolean} [isTyping] So its field is left alone. */
function refresh(isTyping) {
  const focused = /** @type {HTMLInputElement} */ (document.activeElement);
  const { selectionStart, selectionEnd } = focused;
  for (const part of document.querySelectorAll(".live")) {
    if (!part.isConnected || part.closest("[hidden]")) continue;
    // No typing changes the tables, which are slow to draw for a large class.
    if (isTyping && (part.contains(focused) || part.closest("#rubric, #markers, #roster")))
      continue;
    part.replaceChildren(...el("div", {}, ...(LIVE_PARTS.get(part)?.() ?? [])).childNodes);
  }
  const again = /** @type {?HTMLInputElement} */ (
    focused.isConnected ? null : document.getElementById(focused.id)
  );
  again?.focus({ preventScroll: true });
  if (typeof selectionStart === "number") again?.setSelectionRange(selectionStart, selectionEnd);
}

/** For a field that is being left. A click elsewhere ends first, or its target would be gone. */
function refreshSoon() {
  const soon = () => setTimeout(refresh);
  if (document.querySelector(":active")) addEventListener("pointerup", soon, { once: true });
  else soon();
}

/**
 * A box for text, which is an input or a textarea.
 * @param {string} tag @param {string} id @param {string} label @param {string} value
 * @param {Parameters<typeof el>[1]} attributes
 */
function field(tag, id, label, value, attributes) {
  const all = {
    ...(id ? { id } : {}),
    "aria-label": label,
    autocomplete: "off",
    maxlength: 1000,
    ...attributes,
  };
  return Object.assign(/** @type {HTMLInputElement} */ (el(tag, all)), { value });
}

/** Nothing while an input method is choosing a character. @param {Event} event */
function keyOf(event) {
  const { key, isComposing } = /** @type {KeyboardEvent} */ (event);
  return isComposing ? "" : key;
}

/** @param {string} marker @param {string} text @param {...Child} more */
function signedRemark(marker, text, ...more) {
  return el("p.remark.accent", {}, marker && el("b", {}, marker, ": "), prose(text), more);
}

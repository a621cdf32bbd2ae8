/** @param {string} id */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const inputById = id => /** @type {HTMLInputElement} */ (byId(id));
/** @param {string} selector */
const select = selector => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * A disabled button would drop the keyboard's focus, so this one only looks and sounds so.
 * @param {string} id
 * @param {unknown} isAvailable
 */
function setAvailable(id, isAvailable) {
  byId(id).setAttribute("aria-disabled", String(!isAvailable));
}

/**
 * @template T
 * @param {(T | false | 0 | "" | null | undefined)[]} items
 */
const present = items => /** @type {T[]} */ (items.filter(Boolean));
/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
/** @param {string} text */
const sentence = text => text.charAt(0).toUpperCase() + text.slice(1);

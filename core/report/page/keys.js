// The keyboard, and the help that lists it.

/**
 * @typedef {object} KeyGroup
 * @property {string[]} caps  as the help shows them
 * @property {string} help
 * @property {() => unknown} applies
 * @property {Record<string, (event: KeyboardEvent) => void>} actions  by `event.key` in lower case
 */

/** @type {(dx: number, dy: number) => (event: KeyboardEvent) => void} */
const arrow = (dx, dy) => ({shiftKey}) => movePixel(shiftKey ? 10 * dx : dx, shiftKey ? 10 * dy : dy);

/** @type {KeyGroup[]} */
const KEY_GROUPS = [
  {caps: ["J", "K"], help: "case", applies: () => cases.length > 1,
   actions: {j: () => stepCase(1), k: () => stepCase(-1)}},
  {caps: ["N", "P"], help: "frame", applies: () => cases[chosen.case].frames.length > 1,
   actions: {n: () => stepFrame(1), p: () => stepFrame(-1)}},
  {caps: ["1–4"], help: "view", applies: () => MODES.filter(modeIsPossible).length > 1,
   actions: Object.fromEntries(MODES.map((mode, index) => [index + 1, () => chooseMode(mode)]))},
  {caps: ["B"], help: "blink by hand", applies: () => modeIsPossible("blink"), actions: {b: blinkByHand}},
  {caps: ["+", "−", "0"], help: "zoom; dragging pans", applies: () => view.frame,
   actions: {"+": () => stepZoom(1), "=": () => stepZoom(1), "-": () => stepZoom(-1), 0: fit}},
  {caps: ["F"], help: "first bad pixel", applies: () => view.frame?.first, actions: {f: goToFirstBadPixel}},
  {caps: ["←", "↑", "↓", "→"], help: "pick a pixel", applies: () => view.frame,
   actions: {arrowleft: arrow(-1, 0), arrowright: arrow(1, 0), arrowup: arrow(0, -1), arrowdown: arrow(0, 1)}},
  {caps: ["Esc"], help: "let go of a clicked pixel", applies: () => view.frame,
   actions: {escape: () => pick(view.pixel, false)}},
];

function showHelp() {
  byId("keys").replaceChildren(...KEY_GROUPS.filter(group => group.applies()).map(({caps, help}) =>
    element("li", {}, ...caps.map(cap => element("kbd", {}, cap)), help)));
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const key = event.key.toLowerCase(), group = KEY_GROUPS.find(({actions}) => key in actions);
  // Elsewhere the arrows scroll, or move a slider.
  const isForOthers = key.startsWith("arrow") && (!around(event, "#frame") || around(event, "input"));
  if (!group?.applies() || isForOthers || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  group.actions[key](event);
}

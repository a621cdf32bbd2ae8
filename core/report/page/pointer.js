// The mouse, the wheel and touch on the pictures.

// A press that moves no further is a click. A touchpad sends many turns that are smaller than a wheel's notch.
const CLICK_PIXELS = 4, NOTCH = 50;

/** @type {null | {stage: Element, start: PointerEvent, centre: Point, swipes: boolean, hasMoved: boolean}} */
let drag = null;
let turned = 0;

/** @type {(event: Event, selector: string) => Element | null} */
const around = ({target}, selector) => target instanceof Element ? target.closest(selector) : null;

/** @type {(stage: Element, event: MouseEvent) => Point} */
function pointIn(stage, event) {
  const box = stage.getBoundingClientRect(), {zoom, left, top} = geometry();
  return {x: (event.clientX - box.left - left) / zoom, y: (event.clientY - box.top - top) / zoom};
}

/** @param {Point | null} point */
function hover(point) {
  if (!view.frame || (!point && !view.hovered)) return;
  view.hovered = point && pixelAt(point);
  if (!view.isPinned) showValues();
}

/** @param {PointerEvent} event */
function startDrag(event) {
  const stage = around(event, ".stage");
  if (!stage || event.button) return;
  const {zoom, left, top, clientWidth, clientHeight} = geometry();
  const centre = {x: (clientWidth / 2 - left) / zoom, y: (clientHeight / 2 - top) / zoom};
  drag = {stage, start: event, centre, swipes: Boolean(around(event, ".edge")), hasMoved: false};
}

/** @param {PointerEvent} event */
function followPointer(event) {
  const stage = drag?.stage ?? around(event, ".stage");
  if (drag) {
    const dx = event.clientX - drag.start.clientX, dy = event.clientY - drag.start.clientY;
    const box = drag.stage.getBoundingClientRect(), {zoom} = geometry();
    drag.hasMoved ||= Math.hypot(dx, dy) > CLICK_PIXELS;
    if (drag.swipes) inputById("divider").value = String(100 * (event.clientX - box.left) / box.width);
    else if (drag.hasMoved) view.centre = {x: drag.centre.x - dx / zoom, y: drag.centre.y - dy / zoom};
    place();
  }
  hover(stage && event.pointerType !== "touch" ? pointIn(stage, event) : null);
}

/** @param {PointerEvent} event */
function endDrag(event) {
  if (drag && !drag.hasMoved && event.type === "pointerup") {
    const pixel = pixelAt(pointIn(drag.stage, drag.start));
    pick(pixel, !view.isPinned || pixel.x !== view.pixel.x || pixel.y !== view.pixel.y);
    // A finger that moves up or down scrolls the page, so a tap is the way to pan there.
    if (event.pointerType === "touch") centreOnPixel();
  }
  drag = null;
}

/**
 * The page scrolls instead where the pictures fill a narrow screen, and where there is nothing to zoom out of.
 * @param {WheelEvent} event
 */
function turnWheel(event) {
  const stage = around(event, ".stage"), isStacked = getComputedStyle(byId("panes")).flexDirection === "column";
  if (!stage || (!event.ctrlKey && (isStacked || (view.zoom === null && event.deltaY >= 0)))) return;
  event.preventDefault();
  turned += event.deltaY * (event.deltaMode ? NOTCH : 1);
  if (Math.abs(turned) < NOTCH) return;
  stepZoom(-turned, pointIn(stage, event));
  turned = 0;
}

byId("panes").addEventListener("pointerdown", startDrag);
byId("panes").addEventListener("pointerleave", () => hover(null));
byId("panes").addEventListener("wheel", turnWheel, {passive: false});
addEventListener("pointermove", followPointer);
addEventListener("pointerup", endDrag);
addEventListener("pointercancel", endDrag);

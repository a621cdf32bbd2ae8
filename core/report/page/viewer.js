// One frame's pictures. All panes share a zoom, a centre and a picked pixel.

const MODES = ["side", "blink", "swipe", "difference"], MAX_ZOOM = 64, CLOSE_ZOOM = 16, BLINK_MS = 600;

const view = {
  mode: "side",
  zoom: null, // null fits the picture to its pane
  centre: null,
  pixel: null,
  size: {width: 0, height: 0},
  frame: null,
  readers: {},
  blinker: null,
};

function modeIsPossible(mode) {
  const {expected, actual, marks} = view.frame.pictures;
  return mode === "side" || Boolean(mode === "difference" ? marks : expected && actual);
}

function picture(key, className = "") {
  const src = view.frame.pictures[key];
  return element("img", {src, className, alt: key, size: pngSize(src)});
}

function pane(caption, ...layers) {
  return element("figure", {}, element("figcaption", {}, caption),
                 element("div", {className: "stage"}, ...layers, element("div", {className: "cursor"})));
}

function plainPane(key, caption) {
  const image = picture(key);
  return pane(`${caption}, ${image.size.width}×${image.size.height}`, image);
}

function differencePane() {
  const {frame} = view;
  return pane(`Difference: red differs${frame.unknown ? ", cyan is unknown" : ""}` +
              (frame.ignored ? ", blue is left out" : ""),
              picture(frame.pictures.expected ? "expected" : "actual", "dim"), picture("marks"),
              element("div", {className: "box"}));
}

function panesOf(mode) {
  const {expected, actual, marks} = view.frame.pictures;
  if (mode === "side")
    return [expected && plainPane("expected", "Expected"), actual && plainPane("actual", "Actual"),
            marks && differencePane()].filter(Boolean);
  if (mode === "difference") return [differencePane()];
  const layers = [picture("expected"), element("div", {className: "layer"}, picture("actual"))];
  return [mode === "blink" ? pane("Actual", ...layers)
                           : pane("Expected on the left, actual on the right", ...layers,
                                  element("div", {className: "edge"}))];
}

function blink() {
  const layer = document.querySelector(".layer");
  layer.hidden = !layer.hidden;
  document.querySelector("figcaption").textContent = layer.hidden ? "Expected" : "Actual";
}

function blinkByHand() {
  if (!modeIsPossible("blink")) return;
  if (view.mode !== "blink") setMode("blink");
  clearInterval(view.blinker);
  blink();
}

function setMode(wanted) {
  view.mode = modeIsPossible(wanted) ? wanted : "side";
  for (const mode of MODES) {
    byId(mode).disabled = !modeIsPossible(mode);
    byId(mode).setAttribute("aria-pressed", mode === view.mode);
  }
  byId("divider").hidden = view.mode !== "swipe";
  byId("panes").replaceChildren(...panesOf(view.mode));
  clearInterval(view.blinker);
  if (view.mode === "blink" && !matchMedia("(prefers-reduced-motion)").matches)
    view.blinker = setInterval(blink, BLINK_MS);
  place();
}

// The zoom in force, and where the picture's corner is in a pane.
function geometry() {
  const {clientWidth, clientHeight} = document.querySelector(".stage"), {width, height} = view.size;
  const most = Math.min(clientWidth / width, clientHeight / height, MAX_ZOOM);
  const fitting = most < 2 ? most : Math.floor(most), zoom = view.zoom ?? fitting;
  const corner = (room, length, centre) =>
    Math.round(length * zoom <= room ? (room - length * zoom) / 2
                                     : clamp(room / 2 - centre * zoom, room - length * zoom, 0));
  return {zoom, fitting, clientWidth, clientHeight,
          left: corner(clientWidth, width, view.centre.x), top: corner(clientHeight, height, view.centre.y)};
}

function place() {
  if (!view.frame) return;
  const {zoom, left, top} = geometry();
  const cover = (target, {x, y}, {width, height}) => Object.assign(target.style, {
    left: `${left + x * zoom}px`, top: `${top + y * zoom}px`,
    width: `${width * zoom}px`, height: `${height * zoom}px`});
  for (const image of document.querySelectorAll(".stage img")) cover(image, {x: 0, y: 0}, image.size);
  for (const cursor of document.querySelectorAll(".cursor")) cover(cursor, view.pixel, {width: 1, height: 1});
  // A picture that is scaled down can lose a lone mark, but not the box round it.
  for (const box of document.querySelectorAll(".box")) cover(box, view.frame.box, view.frame.box);
  byId("panes").classList.toggle("reduced", zoom * devicePixelRatio < 1);
  if (view.mode === "swipe") {
    const at = `${byId("divider").value}%`;
    document.querySelector(".layer").style.clipPath = `inset(0 0 0 ${at})`;
    document.querySelector(".edge").style.left = at;
  }
  byId("zoom").textContent = `${Math.round(zoom * 100)}%`;
}

// Keeps the picture's point `fixed` where it is on the screen.
function stepZoom(direction, fixed = {x: view.pixel.x + 0.5, y: view.pixel.y + 0.5}) {
  const {zoom, fitting, left, top, clientWidth, clientHeight} = geometry();
  const power = direction > 0 ? Math.floor(Math.log2(zoom)) + 1 : Math.ceil(Math.log2(zoom)) - 1;
  const next = Math.min(2 ** power, MAX_ZOOM);
  view.zoom = next > Math.min(fitting, 1) ? next : fitting < 1 ? null : 1;
  view.centre = {x: fixed.x + (clientWidth / 2 - left - fixed.x * zoom) / next,
                 y: fixed.y + (clientHeight / 2 - top - fixed.y * zoom) / next};
  place();
}

function fit() {
  view.zoom = null;
  place();
}

function valueOf(key, isUnknown) {
  const channels = view.readers[key]?.(view.pixel.x, view.pixel.y);
  if (!channels) return "";
  if (isUnknown) return element("span", {}, `${key} unknown (X or Z)`);
  const hex = "#" + channels.map(value => value.toString(16).padStart(2, "0")).join("");
  const swatch = element("span", {className: "swatch"});
  swatch.style.background = hex;
  return element("span", {}, swatch, `${key} ${hex} (${channels.join(", ")})`);
}

// The page's pictures have 8 bits a channel, and its marks come from all 16.
function differenceAtPixel() {
  const [expected, actual] = ["expected", "actual"].map(key => String(view.readers[key]?.(view.pixel.x, view.pixel.y)));
  return expected === actual ? "differs in bits that the page does not show" : "differs";
}

function pick(x, y) {
  view.pixel = {x: clamp(Math.floor(x), 0, view.size.width - 1), y: clamp(Math.floor(y), 0, view.size.height - 1)};
  const [red, green] = view.readers.marks?.(view.pixel.x, view.pixel.y) ?? [];
  byId("values").replaceChildren(
    element("span", {}, `(${view.pixel.x}, ${view.pixel.y})`), valueOf("expected"), valueOf("actual", green === 255),
    red ? element("strong", {}, red === 255 ? differenceAtPixel() : "left out") : "");
  place();
}

function centreOnPixel() {
  view.centre = {x: view.pixel.x + 0.5, y: view.pixel.y + 0.5};
  place();
}

function movePixel(dx, dy) {
  pick(view.pixel.x + dx, view.pixel.y + dy);
  const {zoom, left, top, clientWidth, clientHeight} = geometry();
  const x = left + view.pixel.x * zoom, y = top + view.pixel.y * zoom;
  if (x < 0 || y < 0 || x + zoom > clientWidth || y + zoom > clientHeight) centreOnPixel();
}

function goToFirstBadPixel() {
  const {first} = view.frame;
  if (!first) return;
  view.zoom = Math.max(geometry().zoom, CLOSE_ZOOM);
  pick(first.x, first.y);
  centreOnPixel();
}

// A zoomed view stays where it is from frame to frame, so that one spot can be followed.
async function showPictures(frame, keepView) {
  clearInterval(view.blinker);
  view.frame = frame?.pictures ? frame : null;
  byId("viewer").hidden = !view.frame;
  if (!view.frame) return;
  const sizes = Object.values(frame.pictures).map(pngSize);
  const width = Math.max(...sizes.map(size => size.width)), height = Math.max(...sizes.map(size => size.height));
  if (!keepView || width !== view.size.width || height !== view.size.height) view.zoom = null;
  if (view.zoom === null) {
    view.centre = {x: width / 2, y: height / 2};
    view.pixel = frame.first ?? {x: 0, y: 0};
  }
  view.size = {width, height};
  byId("panes").style.setProperty("--shape", width / height);
  byId("first").disabled = !frame.first;
  const readers = view.readers = {};
  setMode(view.mode);
  pick(view.pixel.x, view.pixel.y);
  for (const [key, address] of Object.entries(frame.pictures))
    if (view.frame === frame) readers[key] = await pngReader(address);
  if (view.frame === frame) pick(view.pixel.x, view.pixel.y);
}

function pointIn(stage, event) {
  const box = stage.getBoundingClientRect(), {zoom, left, top} = geometry();
  return {x: (event.clientX - box.left - left) / zoom, y: (event.clientY - box.top - top) / zoom};
}

function watchPointer(panes) {
  let drag = null;
  panes.addEventListener("pointerdown", event => {
    const stage = event.target.closest(".stage");
    if (!stage || event.button) return;
    const {zoom, left, top, clientWidth, clientHeight} = geometry(), point = pointIn(stage, event);
    view.centre = {x: (clientWidth / 2 - left) / zoom, y: (clientHeight / 2 - top) / zoom};
    drag = {stage, start: event, centre: view.centre, swipes: event.target.matches(".edge")};
    pick(point.x, point.y);
  });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => drag = null);
  addEventListener("pointermove", event => {
    const stage = drag?.stage ?? event.target.closest?.(".stage");
    if (!stage || !view.frame) return;
    const box = stage.getBoundingClientRect(), {zoom} = geometry();
    if (drag?.swipes)
      byId("divider").value = 100 * (event.clientX - box.left) / box.width;
    else if (drag)
      view.centre = {x: drag.centre.x - (event.clientX - drag.start.clientX) / zoom,
                     y: drag.centre.y - (event.clientY - drag.start.clientY) / zoom};
    const point = pointIn(stage, event);
    pick(point.x, point.y);
  });
  // A touchpad sends many small turns.
  const NOTCH = 50;
  let turned = 0;
  panes.addEventListener("wheel", event => {
    const stage = event.target.closest(".stage");
    if (!stage) return;
    event.preventDefault();
    turned += event.deltaY * (event.deltaMode ? NOTCH : 1);
    if (Math.abs(turned) < NOTCH) return;
    stepZoom(-turned, pointIn(stage, event));
    turned = 0;
  }, {passive: false});
}

const VIEWER_KEYS = {
  "+": () => stepZoom(1), "=": () => stepZoom(1), "-": () => stepZoom(-1), 0: fit,
  f: goToFirstBadPixel, b: blinkByHand,
  ...Object.fromEntries(MODES.map((mode, index) => [index + 1, () => setMode(mode)])),
};
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

for (const mode of MODES) byId(mode).onclick = () => setMode(mode);
byId("zoom-in").onclick = () => stepZoom(1);
byId("zoom-out").onclick = () => stepZoom(-1);
byId("fit").onclick = fit;
byId("first").onclick = goToFirstBadPixel;
byId("divider").oninput = place;
byId("panes").onkeydown = event => {
  if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  movePixel(...ARROWS[event.key].map(step => event.shiftKey ? 10 * step : step));
};
watchPointer(byId("panes"));
addEventListener("resize", place);

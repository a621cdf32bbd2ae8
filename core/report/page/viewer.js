// One frame's pictures. All panes share a zoom, a centre and a picked pixel.

const MODES = ["side", "blink", "swipe", "difference"], MAX_ZOOM = 64, CLOSE_ZOOM = 16, BLINK_MS = 600;

const view = {
  /** The reader's choice, which outlasts frames that cannot be shown so. */
  mode: "side",
  /** @type {number | null} null fits the picture to its pane */
  zoom: null,
  centre: {x: 0, y: 0},
  pixel: {x: 0, y: 0},
  /** @type {Point | null} stands in for `pixel` while the pointer is over a picture, unless that is pinned */
  hovered: null,
  isPinned: false,
  size: {width: 0, height: 0},
  /** @type {Frame | null} */
  frame: null,
  /** @type {Pictures} */
  pictures: {},
  /** @type {Partial<Record<PictureKey, PixelReader>>} */
  readers: {},
  blinker: 0,
};

const pickedPixel = () => !view.isPinned && view.hovered || view.pixel;
const shownMode = () => modeIsPossible(view.mode) ? view.mode : "side";

/** @param {string} mode */
function modeIsPossible(mode) {
  const {expected, actual, marks} = view.pictures;
  return mode === "side" || Boolean(mode === "difference" ? marks : expected && actual);
}

/** @type {(key: PictureKey, className?: string) => HTMLElement} */
const picture = (key, className = "") => element("img", {src: view.pictures[key], className, alt: key});
const ignoredArea = () => view.frame?.ignored ? element("canvas", {className: "ignored"}) : "";

/** @type {(caption: string, ...layers: (Node | string)[]) => HTMLElement} */
function pane(caption, ...layers) {
  return element("figure", {}, element("figcaption", {}, caption),
                 element("div", {className: "stage"}, ...layers, element("div", {className: "cursor"})));
}

/** @param {"expected" | "actual"} key */
function plainPane(key) {
  const address = view.pictures[key];
  if (!address) return null;
  const {width, height} = pngSize(address);
  return pane(`${sentence(key)}, ${width}×${height}`, picture(key), ignoredArea());
}

function differencePane() {
  const {unknown, ignored, box} = view.frame ?? {};
  return pane(`Difference: red differs${unknown ? ", cyan is unknown" : ""}${ignored ? ", blue is left out" : ""}`,
              picture(view.pictures.expected ? "expected" : "actual", "dim"), picture("marks"),
              box ? element("div", {className: "box"}) : "");
}

/** @param {string} mode */
function panesOf(mode) {
  if (mode === "side")
    return present([plainPane("expected"), plainPane("actual"), view.pictures.marks && differencePane()]);
  if (mode === "difference") return [differencePane()];
  const layers = [picture("expected"), element("div", {className: "layer"}, picture("actual")), ignoredArea()];
  return [mode === "blink" ? pane("Actual", ...layers)
                           : pane("Expected on the left, actual on the right", ...layers,
                                  element("div", {className: "edge"}))];
}

// Stripes what was left out, which is blue among the marks.
function paintIgnored() {
  const canvases = /** @type {HTMLCanvasElement[]} */ (select(".ignored")), {marks} = view.readers;
  if (!canvases.length || !marks) return;
  const {width, height} = view.size, tint = new ImageData(width, height);
  const stripe = Math.ceil(Math.max(width, height) / 80);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      if (markOf(marks(x, y)) === "ignored")
        tint.data.set([48, 64, 224, Math.floor((x + y) / stripe) % 2 ? 190 : 90], 4 * (y * width + x));
  for (const canvas of canvases) Object.assign(canvas, view.size).getContext("2d")?.putImageData(tint, 0, 0);
}

function blink() {
  const [layer] = select(".layer");
  layer.hidden = !layer.hidden;
  const hint = view.blinker ? "" : "; press Blink to switch";
  select("figcaption")[0].textContent = (layer.hidden ? "Expected" : "Actual") + hint;
}

function stopBlinking() {
  clearInterval(view.blinker);
  view.blinker = 0;
}

function blinkByHand() {
  if (!modeIsPossible("blink")) return;
  if (view.mode !== "blink") chooseMode("blink");
  stopBlinking();
  blink();
}

function showMode() {
  const shown = shownMode();
  for (const mode of MODES) {
    setAvailable(mode, modeIsPossible(mode));
    byId(mode).setAttribute("aria-pressed", String(mode === shown));
  }
  byId("divider").hidden = shown !== "swipe";
  byId("panes").replaceChildren(...panesOf(shown));
  stopBlinking();
  if (shown === "blink" && matchMedia("(prefers-reduced-motion)").matches) blink();
  else if (shown === "blink") view.blinker = setInterval(blink, BLINK_MS);
  paintIgnored();
  place();
}

/** @param {string} mode */
function chooseMode(mode) {
  if (!modeIsPossible(mode)) return;
  view.mode = mode;
  showMode();
}

// The zoom in force, and where the picture's corner is in a pane.
function geometry() {
  const [{clientWidth, clientHeight}] = select(".stage"), {width, height} = view.size;
  const most = Math.min(clientWidth / width, clientHeight / height, MAX_ZOOM);
  const fitting = most < 2 ? most : Math.floor(most), zoom = view.zoom ?? fitting;
  /** @type {(room: number, length: number, centre: number) => number} */
  const corner = (room, length, centre) =>
    Math.round(length * zoom <= room ? (room - length * zoom) / 2
                                     : clamp(room / 2 - centre * zoom, room - length * zoom, 0));
  return {zoom, fitting, clientWidth, clientHeight,
          left: corner(clientWidth, width, view.centre.x), top: corner(clientHeight, height, view.centre.y)};
}

function place() {
  if (!view.frame) return;
  const {zoom, left, top} = geometry(), {box} = view.frame;
  /** @type {(selector: string, area: Partial<Point> & Size) => void} */
  const cover = (selector, {x = 0, y = 0, width, height}) => select(selector).forEach(({style}) => Object.assign(style, {
    left: `${left + x * zoom}px`, top: `${top + y * zoom}px`,
    width: `${width * zoom}px`, height: `${height * zoom}px`}));
  for (const [key, address] of Object.entries(view.pictures)) cover(`img[alt="${CSS.escape(key)}"]`, pngSize(address));
  cover(".ignored", view.size);
  cover(".cursor", {...pickedPixel(), width: 1, height: 1});
  // A picture that is scaled down can lose a lone mark, but not the box round it.
  if (box) cover(".box", box);
  byId("panes").classList.toggle("reduced", zoom * devicePixelRatio < 1);
  byId("panes").classList.toggle("pinned", view.isPinned);
  if (shownMode() === "swipe") {
    const at = `${inputById("divider").value}%`;
    select(".layer")[0].style.clipPath = `inset(0 0 0 ${at})`;
    select(".edge")[0].style.left = at;
  }
  byId("zoom").textContent = `${Math.round(zoom * 100)}%`;
}

/** @type {(pixel: Point) => Point} */
const middleOf = ({x, y}) => ({x: x + 0.5, y: y + 0.5});

/**
 * @param {number} direction
 * @param {Point} fixed  the picture's point that stays where it is on the screen
 */
function stepZoom(direction, fixed = middleOf(pickedPixel())) {
  const {zoom, fitting, left, top, clientWidth, clientHeight} = geometry();
  const power = direction > 0 ? Math.floor(Math.log2(zoom)) + 1 : Math.ceil(Math.log2(zoom)) - 1;
  const next = Math.min(2 ** power, MAX_ZOOM);
  view.zoom = next > fitting || (next >= 1 && direction > 0) ? next : null;
  view.centre = {x: fixed.x + (clientWidth / 2 - left - fixed.x * zoom) / next,
                 y: fixed.y + (clientHeight / 2 - top - fixed.y * zoom) / next};
  place();
}

function fit() {
  view.zoom = null;
  place();
}

/** @param {number[] | null | undefined} channels  of the marks, in the colours of snapshot.c */
function markOf(channels) {
  const [red, green] = channels ?? [];
  return green === 255 ? "unknown" : red === 255 ? "differing" : red ? "ignored" : "same";
}

/** @type {(key: string, channels: number[]) => HTMLElement} */
function colourText(key, channels) {
  const hex = `#${channels.map(hexByte).join("")}`, swatch = element("span", {className: "swatch"});
  swatch.style.background = hex;
  return element("span", {}, swatch, `${key} ${hex} (${channels.join(", ")})`);
}

function showValues() {
  const {x, y} = pickedPixel(), mark = markOf(view.readers.marks?.(x, y));
  const read = [view.readers.expected?.(x, y), view.readers.actual?.(x, y)];
  // Alpha is shown on both sides if either has any transparency.
  const length = read.some(channels => (channels?.[3] ?? 255) < 255) ? 4 : 3;
  const [expected, actual] = read.map(channels => channels && [...channels, 255].slice(0, length));
  /** @type {(key: string, channels: number[] | null | undefined) => HTMLElement | undefined} */
  const side = (key, channels) =>
    channels === null ? element("span", {}, `outside the ${key} picture`) : channels && colourText(key, channels);
  // The page's pictures have 8 bits a channel, and its marks come from all 16.
  const looksSame = String(expected) === String(actual);
  const verdict = mark === "differing" ? (looksSame ? "differs in bits that the page does not show" : "differs")
    : mark === "ignored" ? "left out"
    : mark === "same" && view.readers.marks && expected && actual && !looksSame && "allowed to differ";
  byId("values").replaceChildren(...present([
    element("span", {}, `(${x}, ${y})${view.isPinned ? " pinned" : ""}`), side("expected", expected),
    mark === "unknown" ? element("span", {}, "actual unknown (X or Z)") : side("actual", actual),
    verdict && element("strong", {}, verdict)]));
  place();
}

/** @type {(point: Point) => Point} */
const pixelAt = ({x, y}) =>
  ({x: clamp(Math.floor(x), 0, view.size.width - 1), y: clamp(Math.floor(y), 0, view.size.height - 1)});

/** @type {(point: Point, isPinned?: boolean) => void} */
function pick(point, isPinned = view.isPinned) {
  Object.assign(view, {pixel: pixelAt(point), hovered: null, isPinned});
  showValues();
}

function centreOnPixel() {
  view.centre = middleOf(view.pixel);
  place();
}

/** @type {(dx: number, dy: number) => void} */
function movePixel(dx, dy) {
  pick({x: pickedPixel().x + dx, y: pickedPixel().y + dy});
  const {zoom, left, top, clientWidth, clientHeight} = geometry();
  const x = left + view.pixel.x * zoom, y = top + view.pixel.y * zoom;
  if (x < 0 || y < 0 || x + zoom > clientWidth || y + zoom > clientHeight) centreOnPixel();
}

function goToFirstBadPixel() {
  if (!view.frame?.first) return;
  view.zoom = Math.max(geometry().zoom, CLOSE_ZOOM);
  pick(view.frame.first);
  centreOnPixel();
}

function forgetPlace() {
  Object.assign(view, {zoom: null, isPinned: false, hovered: null});
}

/**
 * A zoomed view and a pinned pixel stay from frame to frame, so that one spot can be followed.
 * @param {Frame | undefined} frame
 */
async function showPictures(frame) {
  stopBlinking();
  view.frame = frame?.pictures ? frame : null;
  view.pictures = frame?.pictures ?? {};
  byId("viewer").hidden = !view.frame;
  if (!view.frame) return;
  const sizes = Object.values(view.pictures).map(pngSize);
  const width = Math.max(...sizes.map(size => size.width)), height = Math.max(...sizes.map(size => size.height));
  view.size = {width, height};
  if (view.zoom === null) view.centre = {x: width / 2, y: height / 2};
  if (view.zoom === null && !view.isPinned) view.pixel = view.frame.first ?? {x: 0, y: 0};
  byId("panes").style.setProperty("--shape", String(width / height));
  setAvailable("first", view.frame.first);
  /** @type {typeof view.readers} */
  const readers = view.readers = {};
  showMode();
  pick(view.pixel);
  for (const [key, address] of Object.entries(view.pictures))
    if (view.frame === frame) readers[/** @type {PictureKey} */ (key)] = await pngReader(address);
  if (view.frame !== frame) return;
  paintIgnored();
  showValues();
}

for (const mode of MODES)
  byId(mode).onclick = () => mode === "blink" && view.mode === mode ? blinkByHand() : chooseMode(mode);
byId("zoom-in").onclick = () => stepZoom(1);
byId("zoom-out").onclick = () => stepZoom(-1);
byId("fit").onclick = fit;
byId("first").onclick = goToFirstBadPixel;
byId("divider").oninput = place;
new ResizeObserver(place).observe(byId("panes"));

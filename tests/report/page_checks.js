// Uses reports as a reader would, in a frame of a desktop's width and then in one of a phone's. test_page.sh runs
// check(), which leaves the verdict in the title.

const DESKTOP = 1200, PHONE = 390;
const screenOf = document.body.appendChild(document.createElement("iframe"));
const page = () => screenOf.contentWindow;
const isPhone = () => page().innerWidth === PHONE;

const all = selector => [...page().document.querySelectorAll(selector)];
const one = selector => all(selector)[0];
const visible = selector => all(selector).filter(item => item.getClientRects().length);
const texts = selector => visible(selector).map(item => item.textContent ?? "");
const boxOf = selector => one(selector).getBoundingClientRect();
const pause = ms => new Promise(done => setTimeout(done, ms));
const firstCase = () => JSON.parse(one("#results").textContent ?? "").cases[0];
const shownPictures = () => visible(".stage img").map(image => image.getAttribute("alt"));

function same(expected, actual) {
  if (JSON.stringify(expected) !== JSON.stringify(actual))
    throw new Error(`expected ${JSON.stringify(expected)}, found ${JSON.stringify(actual)}`);
}

async function shows(selector, ...wanted) {
  const lacking = () => wanted.find(part => !texts(selector).some(text => text.includes(part)));
  for (let tries = 0; lacking() && tries < 200; tries++) await pause(10);
  if (lacking()) throw new Error(`${selector} lacks "${lacking()}": ${texts(selector)}`);
}

async function load(start) {
  await new Promise(done => {
    screenOf.onload = done;
    start();
  });
  page().onerror = message => document.title = String(message);
  await pause(10);
}

async function visit(address) {
  await load(() => screenOf.src = "about:blank");
  await load(() => screenOf.src = address);
}

function press(key, more) {
  page().document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true, ...more}));
}

function slide(selector, value) {
  Object.assign(one(selector), {value});
  for (const type of ["input", "change"]) one(selector).dispatchEvent(new Event(type));
}

function point(type, clientX, clientY, selector = ".stage") {
  one(selector).dispatchEvent(new PointerEvent(type, {clientX, clientY, bubbles: true}));
}

function screenPlace(x, y, width) {
  const box = boxOf(".stage img"), zoom = box.width / width;
  return [box.left + (x + 0.5) * zoom, box.top + (y + 0.5) * zoom];
}

function copiedBy(selector) {
  const clipboardData = new DataTransfer();
  // Only a real click may copy, so this stands in for the event that the browser would send.
  page().document.execCommand = type => !page().document.dispatchEvent(new ClipboardEvent(type, {clipboardData, cancelable: true}));
  one(selector).click();
  same(["Copied", true], [one(selector).textContent, !page().document.execCommand("copy")]);
  return clipboardData.getData("text/plain");
}

function causeIsInSight() {
  same([true, true], [boxOf("#frame-name").top >= 0, boxOf("#cause").bottom <= page().innerHeight]);
}

function fitsTheScreen() {
  same(page().document.documentElement.clientWidth, page().document.documentElement.scrollWidth);
  for (const item of visible(".card :is(table, .buttons, pre)"))
    same([item.textContent, true], [item.textContent,
         item.getBoundingClientRect().right <= Number(item.closest(".card")?.getBoundingClientRect().right)]);
  same([], visible("button").filter(item => item.offsetHeight > 40 || item.scrollWidth > item.offsetWidth));
}

const CHECKS = {
  async viewer() {
    await shows("#cause", "moved right by 1 pixel");
    await shows("#frame-message", "first at (", "cycle");
    await shows("#case-message", "horizontal.total");
    await shows("#timing", "across, in clocks");
    await shows("#refusal", "fault");
    same(["expected", "actual", "expected", "marks"], shownPictures());
    same("pixelated", getComputedStyle(one(".stage img")).imageRendering);
    const first = firstCase().frames[0].first;
    point("pointermove", ...screenPlace(20, 9, 32));
    await shows("#values", "(20, 9)");
    press("ArrowDown");
    press("ArrowLeft", {shiftKey: true});
    await shows("#values", "(10, 10)");
    press("f");
    await shows("#values", `(${first.x}, ${first.y})`, `expected ${first.expected}`, `actual ${first.actual}`, "differs");

    press("+");
    same(32 * 32, boxOf(".stage img").width);
    const before = boxOf(".stage img").left;
    point("pointerdown", 300, 400);
    point("pointermove", 260, 400);
    point("pointerup", 260, 400);
    same(before - 40, boxOf(".stage img").left);
    slide("#slider", 2);
    await shows("#frame-name", "frame_0002.png");
    same([32 * 32, before - 40], [boxOf(".stage img").width, boxOf(".stage img").left]);
    press("p");
    await shows("#frame-name", "frame_0001.png");
    press("0");
    same(true, boxOf(".stage img").width <= one(".stage").clientWidth);

    one("#blink").click();
    await shows("figcaption", "Expected");
    same(["expected"], shownPictures());
    press("b");
    await pause(700);
    same(["expected", "actual"], shownPictures());
    press("3");
    slide("#divider", 25);
    same("inset(0px 0px 0px 25%)", getComputedStyle(one(".layer")).clipPath);
    const stage = boxOf(".stage");
    point("pointerdown", stage.left, stage.top, ".edge");
    point("pointermove", stage.left + 0.75 * stage.width, stage.top);
    same("inset(0px 0px 0px 75%)", getComputedStyle(one(".layer")).clipPath);
  },

  async pinning() {
    const place = screenPlace(20, 9, 32);
    point("pointerdown", ...place);
    point("pointerup", ...place);
    point("pointermove", ...screenPlace(2, 22, 32));
    await shows("#values", "(20, 9) pinned");
    one("#zoom-in").click();
    one("#zoom-in").click();
    same(true, screenPlace(20, 9, 32).every((at, axis) => Math.abs(at - place[axis]) < 1.5));
    one("#fit").click();
    press("Escape");
    point("pointermove", ...screenPlace(2, 22, 32));
    await shows("#values", "(2, 22)");
    point("pointermove", 0, 0, "header");
    await shows("#values", "(20, 9)");
  },

  async scrolling() {
    const scrolls = turn => one(".stage").dispatchEvent(new WheelEvent("wheel", {bubbles: true, cancelable: true, ...turn}));
    same([true, isPhone(), false], [scrolls({deltaY: 99}), scrolls({deltaY: -99}), scrolls({deltaY: -99, ctrlKey: true})]);
    same(true, getComputedStyle(one(".stage")).touchAction.includes("pan-y"));
  },

  async reducedMotion() {
    page().matchMedia = () => matchMedia("all");
    for (const expected of [["expected"], ["expected", "actual"], ["expected"]]) {
      one("#blink").click();
      await pause(700);
      same(expected, shownPictures());
    }
  },

  async unknown() {
    await shows("#values", "actual unknown (X or Z)");
    await shows("#unknowns", "unset.level: a register that feeds");
    await shows("#refusal", "unknown");
    same([], visible("#accept"));
    same("true", one("#blink").getAttribute("aria-disabled"));
    same(["1–4", "+", "−", "0", "F", "←", "↑", "↓", "→", "Esc"], texts("kbd"));
  },

  async dump() {
    await shows("#dump tr", "scopetb", "period, in ns10");
    same(["tb.count: a register"], texts("#unknowns li"));
  },

  async suite() {
    same(["c broken", "b wrong", "a good"], texts("nav a").map(text => text.split(" (")[0]));
    await shows("#case-message", "broken.json: size");
    same([[], ["J", "K"]], [visible("#frame"), texts("kbd")]);
    press("j");
    point("pointermove", ...screenPlace(3, 1, 4));
    await shows("#values", "(3, 1)", "expected #ff8000 (255, 128, 0)", "actual #102030 (16, 32, 48)");
    same("rendercli test suite.json 'b wrong'", copiedBy("#reproduce button"));
    same("rendercli test suite.json 'b wrong' --update", copiedBy("#accept button"));
    all("nav a")[2].click();
    await shows("#case-name", "a good (render): 2 frames passed");
    same([], visible("#accept"));
  },

  async addresses() {
    all("nav a")[1].click();
    await pause(10);
    one("#next").click();
    await pause(10);
    const address = copiedBy("#copy-link");
    same(address, page().location.href);
    page().history.back();
    await shows("#frame-name", "frame_0000.png");
    page().history.forward();
    await shows("#frame-name", "frame_0001.png");
    await load(() => page().location.reload());
    await shows("#frame-name", "frame_0001.png");
    await visit(address);
    await shows("#frame-head", "b wrong", "frame_0001.png");
    causeIsInSight();
    page().location.hash = "case=b+wrong&frame=<b>9";
    await shows("#not-found", "<b>9");
    page().location.hash = "case=gone%";
    await shows("#not-found", "gone%");
  },

  async verdicts() {
    press("3");
    press("n");
    await shows("#cause", "1 pixel narrower and 1 line taller");
    press("1");
    same(["Expected, 4×2", "Actual, 3×3", "Difference: red differs"], texts("figcaption"));
    point("pointermove", ...screenPlace(3, 0, 4));
    await shows("#values", "outside the actual picture");
    press("3");
    press("n");
    same(["Expected, 4×2"], texts("figcaption"));
    await shows("#accept-frame", "rm a/frame_0003.png");
    await shows("#accept-label", "120 frames", "1 missing");
    press("n");
    same(["Actual, 4×2"], texts("figcaption"));
    await shows("#left-out", "the pictures of 21 failing frames");
    one("summary").click();
    await shows("#list li", "frame_0120.png Extra");
    page().scrollTo(0, 9999);
    all("#list a")[1].click();
    causeIsInSight();

    press("+");
    const zoom = texts("#zoom");
    slide("#slider", 999);
    await shows("#frame-name", "<img src=x>.png");
    await shows("#no-pictures", "100 frames");
    same([[], ["N", "P"], "true"], [visible("img"), texts("kbd"), one("#next").getAttribute("aria-disabled")]);
    one("#previous").click();
    await shows("#frame-name", "frame_0120.png");
    one("#kinds a").click();
    same(["true", zoom], [one("#swipe").getAttribute("aria-pressed"), texts("#zoom")]);
    one("#panes").focus();
    slide("#slider", 999);
    slide("#slider", 0);
    press("ArrowRight");
    await shows("#values", "(1, 0)");
  },

  async lastFailure() {
    slide("#slider", 9999);
    await shows("#frame-head", "frame_1100.png", "of 1101 failures");
    page().location.hash = "frame=frame_1099.png";
    await shows("#not-found", "frame_1099.png");
  },

  async oddNames() {
    press("n");
    const name = texts("#frame-name"), address = copiedBy("#copy-link");
    await visit(address);
    same([name, []], [texts("#frame-name"), visible("#not-found")]);
    document.body.append(Object.assign(document.createElement("output"), {textContent: encodeURIComponent(copiedBy("#accept-frame button"))}));
  },

  async warnings() {
    await shows("#verdict", "Passed");
    await shows("#totals", "384 pixels compared, 0 left out", "1 case not picked", "2 warnings");
    await shows("#warnings", "<b>lost.png");
    await shows("#run-warnings", "--simulator");
    same([[], []], [all("b"), texts("kbd")]);
  },

  async lowBits() {
    await shows("#values", "differs in bits");
  },

  async alpha() {
    const {first, box} = firstCase().frames[0];
    await shows("#values", `actual ${first.actual}`);
    same(Number(box?.width) * parseInt(texts("#zoom")[0]) / 100, boxOf(".box").width);
  },

  async onePixel() {
    await shows("#cause", "One pixel", "(1, 0)");
    await shows("#case-summary", "2,0,1x1");
    press("ArrowLeft");
    await shows("#values", "expected #5c5346 (92, 83, 70)", "actual #5c5346 (92, 83, 70)");
    const striped = one(".ignored").getContext("2d")?.getImageData(0, 0, 3, 1).data;
    same([false, false, true], [3, 7, 11].map(alpha => Boolean(striped?.[alpha])));
    point("pointermove", ...screenPlace(2, 0, 3));
    await shows("#values", "left out");
  },

  async figures() {
    for (const [index, item] of JSON.parse(one("#results").textContent ?? "").cases.entries()) {
      all("nav a")[index].click();
      if (item.stream) await shows("#stream tr", `latency, in clocks${item.stream.latency}`, `a clock${item.stream.pixels_per_clock}`);
      if (item.framebuffer) await shows("#framebuffer tr", `writes${item.framebuffer.writes}`);
      if (item.lcd) await shows("#lcd tr", "MADCTL0x00", "bits a pixel16");
      if (item.tmds) await shows("#tmds tr", "HDMIno");
      same(1, visible("#stream, #framebuffer, #lcd, #tmds").length);
      fitsTheScreen();
    }
  },
};

// Each run is a page's name without its ending, a colon and a check.
async function check(...runs) {
  let place = "";
  try {
    for (const width of [DESKTOP, PHONE])
      for (const run of runs) {
        const [name, checkName] = run.split(":");
        place = `${run} at ${width}`;
        screenOf.style.cssText = `width: ${width}px; height: ${width === PHONE ? 660 : 800}px`;
        await visit(`${name}.html`);
        fitsTheScreen();
        await CHECKS[checkName]();
        fitsTheScreen();
      }
    document.title ||= "checks passed";
  } catch (error) {
    document.title = `${place}: ${error.stack}`;
  }
}

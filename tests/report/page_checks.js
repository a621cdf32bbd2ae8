// Appended to a report by test_page.sh. Uses the page as a reader would, and leaves the verdict in the title.

const find = selector => document.querySelector(selector);
const all = selector => [...document.querySelectorAll(selector)];
const visible = selector => all(selector).filter(item => item.checkVisibility());
const pause = ms => new Promise(done => setTimeout(done, ms));
const press = (key, more) => find("#panes").dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true, ...more}));
const pictureBox = () => find(".stage img").getBoundingClientRect();

function same(expected, actual) {
  if (JSON.stringify(expected) !== JSON.stringify(actual))
    throw new Error(`expected ${JSON.stringify(expected)}, found ${JSON.stringify(actual)}`);
}

async function shows(selector, ...texts) {
  const lacking = () => texts.find(text => !visible(selector).some(item => item.textContent.includes(text)));
  for (let tries = 0; lacking() && tries < 200; tries++) await pause(10);
  if (lacking()) throw new Error(`${selector} lacks "${lacking()}": ${find(selector).textContent}`);
}

function slide(selector, value) {
  find(selector).value = value;
  find(selector).dispatchEvent(new Event("input"));
}

function point(type, clientX, clientY, target = find(".stage")) {
  target.dispatchEvent(new PointerEvent(type, {clientX, clientY, bubbles: true}));
}

function hover(x, y, width) {
  const box = pictureBox(), zoom = box.width / width;
  point("pointermove", box.left + (x + 0.5) * zoom, box.top + (y + 0.5) * zoom);
}

const CHECKS = {
  async design() {
    await shows("#cause", "moved right by 1 pixel");
    await shows("#frame-message", "first at (", "cycle");
    await shows("#case-message", "horizontal.total");
    await shows("#timing", "across, in clocks");
    same(["expected", "actual", "expected", "marks"], visible(".stage img").map(image => image.alt));
    same("pixelated", getComputedStyle(find(".stage img")).imageRendering);
    const {first} = JSON.parse(find("#results").textContent).cases[0].frames[0];
    hover(20, 9, 32);
    await shows("#values", "(20, 9)");
    press("ArrowDown");
    press("ArrowLeft", {shiftKey: true});
    await shows("#values", "(10, 10)");
    press("f");
    await shows("#values", `(${first.x}, ${first.y})`, `expected ${first.expected}`, `actual ${first.actual}`, "differs");

    press("+");
    same(32 * 32, pictureBox().width);
    const before = pictureBox().left;
    point("pointerdown", 300, 400);
    point("pointermove", 260, 400);
    point("pointerup", 260, 400);
    same(before - 40, pictureBox().left);
    slide("#slider", 2);
    await shows("#frame-name", "frame_0002.png");
    same([32 * 32, before - 40], [pictureBox().width, pictureBox().left]);
    press("p");
    await shows("#frame-name", "frame_0001.png");
    press("0");
    same(true, pictureBox().width <= find(".stage").clientWidth);

    find("#blink").click();
    await shows("figcaption", "Expected");
    same(["expected"], visible(".stage img").map(image => image.alt));
    press("b");
    await pause(700);
    same(["expected", "actual"], visible(".stage img").map(image => image.alt));
    press("3");
    slide("#divider", 25);
    same("inset(0px 0px 0px 25%)", getComputedStyle(find(".layer")).clipPath);
    const stage = find(".stage").getBoundingClientRect();
    point("pointerdown", stage.left, stage.top, find(".edge"));
    point("pointermove", stage.left + 0.75 * stage.width, stage.top);
    same("inset(0px 0px 0px 75%)", getComputedStyle(find(".layer")).clipPath);
  },

  async unknown() {
    await shows("#values", "actual unknown (X or Z)");
    await shows("#unknowns", "unset.level: a register that feeds");
    same(true, find("#blink").disabled);
  },

  async suite() {
    same(["c broken", "b wrong", "a good"], all("nav button").map(item => item.textContent.split(" (")[0]));
    await shows("#case-message", "broken.json: size");
    same([], visible("#frame"));
    press("j");
    hover(3, 1, 4);
    await shows("#values", "(3, 1)", "expected #ff8000 (255, 128, 0)", "actual #102030 (16, 32, 48)");
    all("nav button")[2].click();
    await shows("#case-name", "a good (render): 2 frames passed");
  },

  async verdicts() {
    const captions = () => visible("figcaption").map(item => item.textContent);
    press("3");
    press("n");
    same(["Expected, 4×2", "Actual, 3×3"], (press("1"), captions()));
    press("n");
    same(["Expected, 4×2"], captions());
    press("n");
    same(["Actual, 4×2"], captions());
    await shows("#left-out", "the pictures of 21 failing frames");
    same("99", find("#slider").max);
    find("summary").click();
    await shows("#list li", "frame_0120.png extra");
    all("#list button")[120].click();
    await shows("#frame-name", "<img src=x>.png");
    await shows("#no-pictures", "not in the page");
    same([], visible("img"));
  },

  async warnings() {
    await shows("#verdict", "Passed");
    await shows("#totals", "384 pixels compared, 0 left out", "1 case not picked", "2 warnings");
    await shows("#warnings", "<b>lost.png");
    await shows("#run-warnings", "--simulator");
    same([], all("b"));
  },

  async lowBits() {
    await shows("#values", "differs in bits");
  },

  async alpha() {
    const {first} = JSON.parse(find("#results").textContent).cases[0].frames[0];
    await shows("#values", `actual ${first.actual}`);
    const {box} = JSON.parse(find("#results").textContent).cases[0].frames[0];
    same(box.width * parseInt(find("#zoom").textContent) / 100, find(".box").getBoundingClientRect().width);
  },
};

async function check(name) {
  let thrown = "";
  addEventListener("error", event => thrown = event.message);
  try {
    await CHECKS[name]();
    document.title = thrown || "checks passed";
  } catch (error) {
    document.title = error.stack.replaceAll("\n", " ");
  }
}

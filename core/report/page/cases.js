// The list of cases, and the words about the chosen case and frame.

const results = JSON.parse(byId("results").textContent);
const RANKS = {error: 0, mismatch: 1, match: 2};
const cases = results.cases.slice().sort((a, b) => RANKS[a.status] - RANKS[b.status]);
const isSuite = results.command === "test";
const chosen = {case: 0, frame: 0};

const KINDS = {
  none: "with no known cause", size: "of another size", shift: "shifted", flip: "flipped",
  "dropped-pixels": "with dropped pixels", "repeated-pixels": "with repeated pixels",
  border: "wrong only at the border", stalls: "wrong only with stalls",
};
const sentence = text => text.charAt(0).toUpperCase() + text.slice(1);
const nameOf = item => `${item.name} (${item.run})`;

function outcomeOf(item) {
  const passed = `${counted(item.total, "frame")} ${item.goal === "capture" ? "captured" : "passed"}`;
  const outcome = item.status === "error" ? "could not run"
    : item.failures ? `${item.failures} of ${counted(item.total, "frame")} failed`
    : item.status === "match" ? passed : "failed";
  return item.warnings.length ? `${outcome}, with ${counted(item.warnings.length, "warning")}` : outcome;
}

// What was compared, and all that was left out.
function countsOf({goal, counts}) {
  const some = (key, noun, rest) => counts[key] && `${counted(counts[key], noun)} ${rest}`;
  return [
    goal === "capture" && `${counts.pixels_compared ? "not everything" : "nothing"} was compared with goldens`,
    goal !== "unknown" && `${counted(counts.pixels_compared, "pixel")} compared, ${counts.pixels_ignored} left out`,
    some("pixels_outside_window", "pixel", "outside the window"),
    some("pixels_forgiven", "differing pixel", "forgiven"), some("frames_not_chosen", "frame", "not chosen"),
    some("cases_not_picked", "case", "not picked"), some("files_skipped", "file", "skipped"),
  ];
}

function showWarnings(id, {warnings}) {
  byId(id).replaceChildren(...warnings.map(text => element("li", {}, element("strong", {}, "Warning: "), text)));
}

function showHeader() {
  const verdict = {match: "Passed", mismatch: "Failed", error: "Error"}[results.status];
  const title = `rendercli ${results.command} ${results.name}`;
  document.title = `${verdict}: ${title}`;
  byId("title").textContent = title;
  byId("verdict").textContent = verdict;
  byId("verdict").classList.add(results.status);
  const having = status => cases.filter(item => item.status === status).length;
  byId("totals").textContent = [
    isSuite && `${counted(cases.length, "test")}: ${having("mismatch")} failed, ` +
               `${having("error")} could not run, ${having("match")} passed`,
    results.shards && `shard ${results.shard}/${results.shards}`,
    results.tolerance && `--tolerance ${results.tolerance}`,
    results.max_pixels && `--max-pixels ${results.max_pixels}`,
    ...countsOf(results),
    results.warning_count && counted(results.warning_count, "warning"),
  ].filter(Boolean).join(" · ");
  showWarnings("run-warnings", results);
  byId("cases").hidden = !isSuite;
  cases.forEach((item, index) => byId("cases").append(
    element("button", {className: item.status, onclick: () => showCase(index)},
            nameOf(item), element("small", {}, outcomeOf(item)))));
}

function showFrame(index, keepView = true) {
  const item = cases[chosen.case];
  chosen.frame = clamp(index, 0, item.frames.length - 1);
  const frame = item.frames[chosen.frame];
  byId("frame").hidden = !frame;
  if (frame) {
    const [facts, cause] = (frame.message ?? frame.status).split("; cause: ");
    byId("frame-name").textContent = frame.name;
    byId("frame-place").textContent = `failure ${chosen.frame + 1} of ${item.failures}`;
    byId("slider").value = chosen.frame;
    byId("slider").setAttribute("aria-valuetext", frame.name);
    byId("cause").textContent = sentence(cause?.replace(/^none found/, "no known cause") ?? facts);
    byId("frame-message").textContent = cause ? facts : "";
    byId("no-pictures").hidden = Boolean(frame.pictures);
  }
  showPictures(frame, keepView);
}

function leftOutOf(item) {
  const pictured = item.frames.filter(frame => frame.pictures).length;
  if (pictured === item.failures) return "";
  const listed = item.frames.length < item.failures
    ? `, and describes ${item.frames.length}; --json describes them all` : "";
  return `Left out: the pictures of ${counted(item.failures - pictured, "failing frame")}. ` +
         `The page shows ${pictured}${listed}.`;
}

function showUnknowns(item) {
  const line = what => ({path, feeds_video}) => element("li", {}, element("code", {}, path),
    `: ${what}${feeds_video ? " that feeds the picture" : " with no path found to the picture"}`);
  const lines = [...(item.unknown_memories ?? []).map(line("a memory")),
                 ...(item.unknown_registers ?? []).map(line("a register"))];
  byId("unknowns").hidden = !lines.length;
  byId("unknowns").querySelector("ul").replaceChildren(...lines);
}

function showTiming({timing}) {
  byId("timing").hidden = !timing;
  if (!timing) return;
  const keys = ["total", "visible", "front_porch", "sync", "back_porch", "polarity"];
  const row = (head, tag, cells) =>
    element("tr", {}, element("th", {}, head), ...cells.map(cell => element(tag, {}, cell)));
  byId("timing").querySelector("table").replaceChildren(
    row(timing.mode ?? "", "th", keys.map(key => key.replace("_", " "))),
    row("across, in clocks", "td", keys.map(key => timing.horizontal?.[key] ?? "–")),
    row("down, in lines", "td", keys.map(key => timing.vertical?.[key] ?? "–")));
}

// The slider ends with the pictures, or a few of them would share one of its steps with hundreds of others.
function showFrameList({frames}) {
  const lastPictured = frames.findLastIndex(frame => frame.pictures);
  byId("slider").max = Math.max(lastPictured, 0);
  byId("slider").hidden = lastPictured < 1;
  byId("list").hidden = frames.length < 2;
  const choose = index => () => {
    showFrame(index);
    byId("frame").scrollIntoView({block: "nearest"});
  };
  byId("list").querySelector("ul").replaceChildren(...frames.map((frame, index) => element("li", {},
    element("button", {onclick: choose(index)}, frame.name), ` ${frame.message ?? frame.status}`)));
}

function showCase(index) {
  chosen.case = clamp(index, 0, cases.length - 1);
  const item = cases[chosen.case], buttons = [...byId("cases").children];
  buttons.forEach((button, place) => button.setAttribute("aria-current", place === chosen.case));
  buttons[chosen.case].scrollIntoView({block: "nearest"});
  byId("case").hidden = false;
  byId("case").className = item.status;
  byId("case-name").textContent = isSuite ? `${nameOf(item)}: ${outcomeOf(item)}` : sentence(outcomeOf(item));
  const kinds = Object.entries(item.kinds).map(([kind, count]) => `${count} ${KINDS[kind] ?? kind.replace("-", " ")}`);
  const allowance = (item.tolerance || item.max_pixels) && `tolerance ${item.tolerance}, max_pixels ${item.max_pixels}`;
  byId("case-summary").textContent =
    [kinds.length > 1 && kinds.join(", "), ...isSuite ? [allowance, ...countsOf(item)] : []].filter(Boolean).join(" · ");
  showWarnings("warnings", item);
  byId("case-message").textContent = item.error ?? item.message ?? "";
  byId("left-out").textContent = leftOutOf(item);
  showFrameList(item);
  byId("keys").hidden = !isSuite && !item.frames.length;
  showUnknowns(item);
  showTiming(item);
  showFrame(0, false);
}

const CASE_KEYS = {
  j: () => showCase(chosen.case + 1), k: () => showCase(chosen.case - 1),
  n: () => showFrame(chosen.frame + 1), p: () => showFrame(chosen.frame - 1),
};

showHeader();
if (cases.length) {
  byId("slider").oninput = event => showFrame(Number(event.target.value));
  addEventListener("keydown", event => {
    const key = event.key.toLowerCase(), action = CASE_KEYS[key] ?? (view.frame && VIEWER_KEYS[key]);
    if (!action || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
  showCase(0);
  byId("panes").focus({preventScroll: true, focusVisible: false});
}

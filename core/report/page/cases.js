// The list of cases, the chosen case and frame, and their address.

const RANKS = {error: 0, mismatch: 1, match: 2};
const cases = results.cases.slice().sort((a, b) => RANKS[a.status] - RANKS[b.status]);
const chosen = {case: -1, frame: -1};

/**
 * By names, so that it holds for the next run's page too.
 * @param {Case} item
 * @param {Frame} [frame]
 */
function addressOf(item, frame) {
  const parts = present([isSuite && ["case", item.name], isSuite && ["run", item.run], frame && ["frame", frame.name]]);
  return `#${new URLSearchParams(parts)}`;
}

const chosenAddress = () => addressOf(cases[chosen.case], cases[chosen.case].frames[chosen.frame]);
const chosenLink = () => new URL(chosenAddress(), location.href).href;

/** @type {(caseIndex: number, frameIndex: number, ...children: (Node | string)[]) => HTMLElement} */
function link(caseIndex, frameIndex, ...children) {
  const item = cases[caseIndex];
  return element("a", {href: addressOf(item, item.frames[frameIndex]), onclick: event => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(caseIndex, frameIndex);
    focusOnChosen();
  }}, ...children);
}

/** @type {(id: string, evidence: Evidence) => void} */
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
  /** @param {Status} status */
  const having = status => cases.filter(item => item.status === status).length;
  byId("totals").textContent = present([
    isSuite && `${counted(cases.length, "test")}: ${having("mismatch")} failed, ` +
               `${having("error")} could not run, ${having("match")} passed`,
    results.shards && `shard ${results.shard}/${results.shards}`,
    results.tolerance && `--tolerance ${results.tolerance}`,
    results.max_pixels && `--max-pixels ${results.max_pixels}`,
    ...countsOf(results),
    results.warning_count && counted(results.warning_count, "warning"),
  ]).join(" · ");
  showWarnings("run-warnings", results);
  byId("cases").hidden = !isSuite;
  cases.forEach((item, index) => byId("cases").append(
    Object.assign(link(index, 0, nameOf(item), element("small", {}, outcomeOf(item))), {className: item.status})));
}

/** @param {Case} item */
function showFrameLists({frames, kinds}) {
  inputById("slider").max = String(Math.max(frames.length - 1, 0));
  byId("stepper").hidden = byId("list").hidden = frames.length < 2;
  byId("frames").replaceChildren(...frames.map((frame, index) =>
    element("li", {}, link(chosen.case, index, frame.name), ` ${describe(frame)[0]}`)));
  const counts = Object.entries(kinds);
  byId("kinds").replaceChildren(...(counts.length < 2 ? [] : counts).map(([kind, count]) => element("li", {},
    link(chosen.case, frames.findIndex(frame => frame.kind === kind), `${count} ${KINDS[kind] ?? kind.replaceAll("-", " ")}`))));
}

function markChosenCase() {
  const nav = byId("cases"), links = select("#cases a"), {offsetTop, offsetHeight} = links[chosen.case];
  links.forEach((link, index) => link.setAttribute("aria-current", String(index === chosen.case)));
  nav.scrollTop = clamp(nav.scrollTop, offsetTop + offsetHeight - nav.clientHeight, offsetTop);
}

/** @param {Case} item */
function showCase(item) {
  markChosenCase();
  byId("case").hidden = false;
  byId("case").className = item.status;
  byId("case-name").textContent = isSuite ? `${nameOf(item)}: ${outcomeOf(item)}` : sentence(outcomeOf(item));
  byId("case-summary").textContent = sentence([...isSuite ? countsOf(item) : [], ...allowancesOf(item)].join(" · "));
  showWarnings("warnings", item);
  byId("case-message").textContent = item.error ?? item.message ?? "";
  byId("left-out").textContent = leftOutOf(item);
  showFrameLists(item);
  showFindings(item);
  forgetPlace();
}

/** @type {(item: Case, frame: Frame | undefined) => void} */
function showFrame(item, frame) {
  byId("frame").hidden = !frame;
  if (frame) {
    const isListedWhole = item.frames.length === item.failures;
    byId("frame-name").textContent = frame.name;
    const place = isListedWhole ? `failure ${chosen.frame + 1} of ${item.failures}`
                                : `${chosen.frame + 1} of ${item.frames.length} described, of ${item.failures} failures`;
    // On a phone, a link scrolls the case's heading out of sight.
    byId("frame-place").textContent = isSuite ? `${nameOf(item)}, ${place}` : place;
    inputById("slider").value = String(chosen.frame);
    byId("slider").setAttribute("aria-valuetext", frame.name);
    setAvailable("previous", chosen.frame > 0);
    setAvailable("next", chosen.frame < item.frames.length - 1);
    [byId("cause").textContent, byId("frame-message").textContent] = describe(frame);
    byId("no-pictures").textContent = frame.pictures ? "" : whyNoPictures(item);
  }
  showPictures(frame);
  showCommands(item, frame);
  showHelp();
}

// The arrow keys work wherever the focus is within the frame's card.
function focusOnChosen() {
  byId(byId("frame").hidden ? "case" : "frame").focus({preventScroll: true});
}

/** @type {(caseIndex: number, frameIndex: number) => void} */
function show(caseIndex, frameIndex) {
  const index = clamp(caseIndex, 0, cases.length - 1), item = cases[index], focused = document.activeElement;
  const isNewCase = index !== chosen.case;
  Object.assign(chosen, {case: index, frame: clamp(frameIndex, 0, item.frames.length - 1)});
  byId("not-found").textContent = "";
  if (isNewCase) showCase(item);
  showFrame(item, item.frames[chosen.frame]);
  if (focused === document.body || !focused?.getClientRects().length) focusOnChosen();
}

// Scrolls only if the name and the cause are not in sight, with the top of the pictures.
function reveal() {
  const head = byId(byId("frame").hidden ? "case-name" : "frame-head"), {top, bottom} = head.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight * 0.7) head.scrollIntoView();
}

/**
 * A reader's own choice, which Back undoes.
 * @param {number} caseIndex
 * @param {number} frameIndex
 * @param {boolean} replaces  the latest choice, so that a drag of the slider is one step
 */
function go(caseIndex, frameIndex, replaces = false) {
  show(caseIndex, frameIndex);
  reveal();
  if (location.href !== chosenLink()) location[replaces ? "replace" : "assign"](chosenLink());
}

function followAddress() {
  if (chosen.case >= 0 && location.hash === chosenAddress()) return;
  const wanted = new URLSearchParams(location.hash.slice(1));
  const [name, run, frameName] = ["case", "run", "frame"].map(key => wanted.get(key));
  const caseIndex = cases.findIndex(item => !isSuite || ((name ?? item.name) === item.name && (run ?? item.run) === item.run));
  const frameIndex = cases[caseIndex]?.frames.findIndex(frame => frame.name === frameName) ?? -1;
  show(caseIndex, frameIndex);
  const item = cases[chosen.case], lacking = caseIndex < 0 ? `${name ?? run}, which is no test of this run`
    : frameName && frameIndex < 0 && `${frameName}, which is not among the failing frames` +
      (item.frames.length < item.failures ? " that this page describes" : "");
  if (lacking) byId("not-found").textContent = `The link is to ${lacking}.`;
  else if (wanted.toString()) reveal();
  else if (chosenAddress() !== "#") location.replace(chosenLink());
}

/** @param {number} step */
const stepFrame = step => go(chosen.case, chosen.frame + step);

/** @param {number} step */
function stepCase(step) {
  if (cases[chosen.case + step]) go(chosen.case + step, 0);
}

function watchControls() {
  let isSliding = false;
  byId("slider").oninput = () => {
    go(chosen.case, Number(inputById("slider").value), isSliding);
    isSliding = true;
  };
  byId("slider").onchange = () => isSliding = false;
  byId("previous").onclick = () => stepFrame(-1);
  byId("next").onclick = () => stepFrame(1);
  byId("copy-link").onclick = () => copy(chosenLink(), byId("copy-link"));
  addEventListener("hashchange", followAddress);
  addEventListener("keydown", pressKey);
}

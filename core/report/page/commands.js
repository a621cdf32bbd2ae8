// The shell commands, and copying.

const COPIED_MS = 1500;

/**
 * The newer clipboard is not there for a page that CI serves over plain HTTP.
 * @param {string} text
 * @param {HTMLElement} button
 */
function copy(text, button) {
  document.oncopy = event => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  const label = button.dataset.label ??= button.textContent ?? "";
  button.textContent = document.execCommand("copy") ? "Copied" : "Not copied";
  document.oncopy = null;
  setTimeout(() => button.textContent = label, COPIED_MS);
}

/** @type {(id: string, label: string, command: string) => HTMLElement} */
function commandRow(id, label, command) {
  const button = element("button", {}, "Copy");
  button.onclick = () => copy(command, button);
  button.setAttribute("aria-describedby", `${id}-label`);
  button.setAttribute("aria-live", "polite");
  return element("div", {id, className: "command"}, element("h4", {id: `${id}-label`}, label),
                 element("pre", {}, command), button);
}

/**
 * Says also how many expected pictures the command deletes.
 * @param {Case} item
 */
function acceptLabel({failures, kinds: {missing = 0}}) {
  const accepted = isSuite ? "the case" : failures > missing && counted(failures - missing, "frame");
  return sentence(present([accepted && `accept ${accepted}`, missing && `drop ${missing} ${KINDS.missing}`]).join(", and "));
}

/** @type {(item: Case, frame: Frame | undefined) => void} */
function showCommands(item, frame) {
  const {reproduce, accept, refusal} = item.commands;
  const acceptFrame = frame?.accept !== accept && frame?.accept, verb = frame?.status === "missing" ? "Drop" : "Accept";
  const rows = present([
    frame?.reproduce && commandRow("reproduce-frame", "Reproduce this frame", frame.reproduce),
    reproduce && commandRow("reproduce", `Reproduce the ${isSuite ? "case" : "run"}`, reproduce),
    acceptFrame && commandRow("accept-frame", `${verb} this frame`, acceptFrame),
    accept && commandRow("accept", acceptLabel(item), accept),
    refusal && element("p", {id: "refusal", className: "notice"},
                       `No command accepts ${acceptFrame ? "them all" : "this"}: ${refusal}.`),
  ]);
  byId("commands").hidden = !rows.length;
  byId("command-rows").replaceChildren(...rows);
}

// The cards of what a simulation measured and found.

/** @type {Record<Measured, string>} */
const MEASURED = {tmds: "DVI or HDMI", stream: "Stream", framebuffer: "Framebuffer", lcd: "LCD", dump: "Dump"};
/** @type {Record<string, string>} */
const FIGURE_NAMES = {
  latency: "latency, in clocks", pixels_per_clock: "pixels a clock", skipped: "beats skipped",
  dropped: "writes dropped", color_bits: "bits a pixel", madctl: "MADCTL", hdmi: "HDMI",
  first_cycle: "first clock read", first_time_ns: "its time, in ns", period_ns: "period, in ns",
  unused_clocks: "clocks after the last frame",
};
const TIMING_FIGURES = ["total", "visible", "front_porch", "sync", "back_porch", "polarity"];

/** @param {string} key */
const figureName = key => FIGURE_NAMES[key] ?? key.replaceAll("_", " ");
/** @param {number} byte */
const hexByte = byte => byte.toString(16).padStart(2, "0");

/** @type {(key: string, value: Figures[string] | undefined) => string} */
function figureText(key, value) {
  if (key === "madctl" || key === "skipped_commands")
    return [value].flat().map(byte => `0x${hexByte(Number(byte))}`).join(", ") || "none";
  if (typeof value === "number") return String(Number(value.toFixed(6)));
  return typeof value === "boolean" ? (value ? "yes" : "no") : String(value ?? "–");
}

/** @type {(id: string, title: string, content: Node) => HTMLElement} */
const card = (id, title, content) => element("section", {id, className: "card"}, element("h3", {}, title), content);

/** @type {(key: string, ...columns: (Figures | undefined)[]) => HTMLElement} */
const figureRow = (key, ...columns) => element("tr", {}, element("th", {scope: "row"}, figureName(key)),
  ...columns.map(figures => element("td", {}, figureText(key, figures?.[key]))));

/** @param {Timing} timing */
function timingCard({mode, horizontal, vertical}) {
  const heads = ["across, in clocks", "down, in lines"].map(text => element("th", {scope: "col"}, text));
  return card("timing", mode ? `Timing: ${mode}` : "Timing", element("table", {},
    element("tr", {}, element("td", {}), ...heads), ...TIMING_FIGURES.map(key => figureRow(key, horizontal, vertical))));
}

/** @type {(source: Measured, figures: Figures) => HTMLElement} */
const figuresCard = (source, figures) =>
  card(source, MEASURED[source], element("table", {}, ...Object.keys(figures).map(key => figureRow(key, figures))));

/** @param {Case} item */
function unknownsCard({unknown_memories = [], unknown_registers = []}) {
  /** @type {(what: string) => (unknown: Unknown) => HTMLElement} */
  const line = what => ({path, feeds_video}) => element("li", {}, element("code", {}, path),
    `: ${what}`, feeds_video === null ? "" : feeds_video ? " that feeds the picture" : " with no path found to the picture");
  const lines = [...unknown_memories.map(line("a memory")), ...unknown_registers.map(line("a register"))];
  return lines.length ? card("unknowns", "Unknown (X or Z) after reset", element("ul", {}, ...lines)) : null;
}

/** @param {Case} item */
function showFindings(item) {
  const cards = /** @type {Measured[]} */ (Object.keys(MEASURED)).map(source => {
    const figures = item[source];
    return figures && figuresCard(source, figures);
  });
  byId("findings").replaceChildren(...present([unknownsCard(item), item.timing && timingCard(item.timing), ...cards]));
}

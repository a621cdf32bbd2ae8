// The results, and what the page says of them.

/** @type {Results} */
const results = JSON.parse(byId("results").textContent ?? "");
const isSuite = results.command === "test";

/** @type {Record<string, string>} */
const KINDS = {
  none: "with other differences", size: "of another size", shift: "shifted", flip: "flipped",
  "channel-swap": "with swapped channels", "bit-order": "with reversed bits", "stuck-bit": "with a stuck bit",
  "frame-offset": "early or late", rounding: "rounded differently", "unknown-pixels": "with unknown pixels",
  "dropped-pixels": "with dropped pixels", "repeated-pixels": "with repeated pixels",
  border: "wrong only at the border", stalls: "wrong only with stalls", padding: "padded differently",
  "hidden-color": "with other colour under transparency",
  missing: isSuite ? "stale" : "missing", extra: isSuite ? "with no golden" : "extra",
};

/** @param {Case} item */
const nameOf = item => `${item.name} (${item.run})`;

/** @param {Case} item */
function outcomeOf(item) {
  const passed = `${counted(item.total, "frame")} ${item.goal === "capture" ? "captured" : "passed"}`;
  const outcome = item.status === "error" ? "could not run"
    : item.failures ? `${item.failures} of ${counted(item.total, "frame")} failed`
    : item.status === "match" ? passed : "failed";
  return item.warnings.length ? `${outcome}, with ${counted(item.warnings.length, "warning")}` : outcome;
}

/**
 * What was compared, and all that was left out.
 * @param {Evidence} evidence
 */
function countsOf({goal, counts}) {
  /** @type {(key: string, noun: string, rest: string) => string | 0} */
  const some = (key, noun, rest) => counts[key] ? `${counted(counts[key], noun)} ${rest}` : 0;
  return present([
    goal === "capture" && `${counts.pixels_compared ? "not everything" : "nothing"} was compared with goldens`,
    goal !== "unknown" && `${counted(counts.pixels_compared, "pixel")} compared, ${counts.pixels_ignored} left out`,
    some("pixels_outside_window", "pixel", "outside the window"),
    some("pixels_forgiven", "differing pixel", "forgiven"), some("frames_not_chosen", "frame", "not chosen"),
    some("cases_not_picked", "case", "not picked"), some("files_skipped", "file", "skipped"),
  ]);
}

/**
 * All that makes a case's comparison less than exact.
 * @param {Case} item
 */
function allowancesOf({tolerance, max_pixels, bits, ignore_hidden_color, ignored_regions}) {
  return present([
    tolerance && `a channel may be off by ${tolerance}`,
    max_pixels && `${counted(max_pixels, "pixel")} of a frame may differ`,
    bits && `only the top ${new Set(bits).size > 1 ? bits.join(", ") : bits[0]} bits are compared and shown`,
    ignore_hidden_color && "colour under transparency is ignored",
    ignored_regions && `ignored: ${ignored_regions.join("; ")}`,
  ]);
}

/** @type {(expected: number[], actual: number[]) => string} */
function sizeDifference(expected, actual) {
  const [dx, dy] = actual.map((length, axis) => length - expected[axis]);
  const words = present([dx && `${counted(Math.abs(dx), "pixel")} ${dx > 0 ? "wider" : "narrower"}`,
                         dy && `${counted(Math.abs(dy), "line")} ${dy > 0 ? "taller" : "shorter"}`]);
  return `The picture is ${words.join(" and ")} than expected`;
}

/**
 * The cause, or without one the plainest fact; and then the other facts.
 * @param {Frame} frame
 * @returns {string[]}
 */
function describe({kind, message, status, pixels, box, expected_size, actual_size}) {
  const [facts, cause] = (message ?? status).split("; cause: ");
  if (expected_size && actual_size) return [sizeDifference(expected_size, actual_size), facts];
  if (!cause) return [sentence(facts.replace(/^(is|has) /, "this frame $1 ")), ""];
  if (kind !== "none" || !box) return [sentence(cause), facts];
  if (pixels === 1) return [`One pixel differs, at (${box.x}, ${box.y})`, facts];
  return [`${pixels} pixels differ, within ${box.width}×${box.height} at (${box.x}, ${box.y})`,
          `${facts}; no known cause fits`];
}

/** @param {Case} item */
function whyNoPictures({commands}) {
  // Only the shards of earlier releases have no commands.
  const orLacking = commands.reproduce ? "" : ", or were not in the merged reports";
  return `This frame's pictures were left out${orLacking}. A page has room for ${results.picture_bytes / 2 ** 20} MiB ` +
         `of pictures, and for ${results.pictured_frames} frames of a case. One frame of each kind comes first.`;
}

/** @param {Case} item */
function leftOutOf(item) {
  const pictured = item.frames.filter(frame => frame.pictures).length;
  if (pictured === item.failures) return "";
  const listed = item.frames.length < item.failures
    ? `, and describes ${item.frames.length}; --json describes them all` : "";
  return `Left out: the pictures of ${counted(item.failures - pictured, "failing frame")}. ` +
         `The page shows ${pictured}${listed}.`;
}

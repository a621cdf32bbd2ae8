// Reads the PNGs of snapshot.c. A canvas would not do: it rounds colours under transparency, and some
// browsers add noise to what is read from one.

/** @typedef {(x: number, y: number) => number[] | null} PixelReader  gives null outside the picture */

/** @param {string} base64 */
const pngBytes = base64 => Uint8Array.from(atob(base64), character => character.charCodeAt(0));

/**
 * @param {string} address
 * @returns {Size}
 */
function pngSize(address) {
  const header = new DataView(pngBytes(address.slice(address.indexOf(",") + 1).slice(0, 32)).buffer);
  return {width: header.getUint32(16), height: header.getUint32(20)};
}

/**
 * @param {string} address
 * @returns {Promise<PixelReader>}
 */
async function pngReader(address) {
  const bytes = pngBytes(address.slice(address.indexOf(",") + 1)), view = new DataView(bytes.buffer);
  const inflater = new DecompressionStream("deflate"), writer = inflater.writable.getWriter();
  /** @type {Uint8Array | undefined} */
  let palette;
  for (let at = 8; at < bytes.length; at += 12 + view.getUint32(at)) {
    const type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    const data = bytes.subarray(at + 8, at + 8 + view.getUint32(at));
    if (type === "PLTE") palette = data;
    if (type === "IDAT") writer.write(data);
  }
  writer.close();
  const {width, height} = pngSize(address), channels = palette ? 1 : bytes[25] === 6 ? 4 : 3;
  const stride = 1 + width * channels, rows = new Uint8Array(height * stride);
  const reader = inflater.readable.getReader();
  for (let at = 0, piece; (piece = (await reader.read()).value); at += piece.length) rows.set(piece, at);
  const UP = 2;
  for (let start = stride; start < rows.length; start += stride)
    if (rows[start] === UP)
      for (let at = start + 1; at < start + stride; at++) rows[at] += rows[at - stride];

  return (x, y) => {
    if (x >= width || y >= height) return null;
    const at = y * stride + 1 + x * channels;
    return [...palette ? palette.subarray(3 * rows[at], 3 * rows[at] + 3) : rows.subarray(at, at + channels)];
  };
}

// A pack is a gzipped tar, as app/site/packs.py writes it.

const BLOCK = 512;

/**
 * Its files by their paths.
 * @param {Blob} pack
 */
export async function unpack(pack) {
  const inflated = pack.stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(inflated).arrayBuffer());
  const decoder = new TextDecoder();
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  const files = new Map();
  for (let at = 0; bytes[at]; ) {
    /** @type {(from: number, to: number) => string} */
    const field = (from, to) => decoder.decode(bytes.subarray(at + from, at + to)).split("\0", 1)[0];
    const size = Number.parseInt(field(124, 136), 8);
    const path = [field(345, 500), field(0, 100)].filter(Boolean).join("/");
    files.set(path, bytes.subarray(at + BLOCK, at + BLOCK + size));
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
  return files;
}

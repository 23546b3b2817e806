// Paints lists as beer mats on the wooden table, in the page's own colours and type.

/**
 * @typedef {{ rank?: number, name: string, detail?: string, figure: string }} Line
 * @typedef {{ heading: string, column: string, lines: Line[], foot: string }} List
 * @typedef {{ title: string, period: string, lists: List[] }} Mat
 */

const [WIDTH, SCALE] = [360, 3];
const [EDGE, PADDING, GAP] = [14, 14, 12];
const [SIGN, HEAD, FOOT, SIGNATURE] = [84, 42, 26, 22];
const [LEFT, RIGHT] = [EDGE + PADDING, WIDTH - EDGE - PADDING];
const FADED_INK = "#64492f";

const lineHeight = (/** @type {Line} */ { detail }) => (detail ? 44 : 30);
const listHeight = (/** @type {List} */ { lines, foot }) =>
  lines.reduce((height, line) => height + lineHeight(line), HEAD + (foot ? FOOT : 0) + 6);
const style = (/** @type {string} */ name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
const display = (/** @type {number} */ size) => `${size}px ${style("--display")}`;
const plain = (/** @type {number} */ size, weight = 400) => `${weight} ${size}px ${style("font-family")}`;

/** @param {Mat} mat */
export async function paint({ title, period, lists }) {
  const wood = Object.assign(new Image(), { src: new URL("../../art/wood.webp", import.meta.url).href });
  // Without the grain or the typeface it is still a picture.
  const [grain] = await Promise.allSettled([wood.decode(), document.fonts.load(display(16))]);
  const height = lists.reduce((sum, list) => sum + listHeight(list) + GAP, SIGN + SIGNATURE);
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH * SCALE, height: height * SCALE });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(SCALE, SCALE);
  for (const fill of [
    style("--wood"),
    grain.status === "fulfilled" && pen.createPattern(wood, "repeat"),
    "#140b0650",
  ]) {
    if (fill) box(pen, fill, 0, 0, WIDTH, height);
  }
  const centred = { x: WIDTH / 2, room: WIDTH - 2 * EDGE, align: /** @type {const} */ ("center") };
  write(pen, title, { ...centred, y: 42, font: display(title.length > 18 ? 20 : 27), colour: style("--brass") });
  write(pen, period, { ...centred, y: 68, font: plain(16, 700), colour: style("--cream") });
  let top = SIGN;
  for (const list of lists) {
    paintList(pen, list, top);
    top += listHeight(list) + GAP;
  }
  write(pen, "dicecup", { ...centred, y: height - 13, font: display(12), colour: style("--muted") });
  return canvas;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {List} list
 * @param {number} top
 */
function paintList(pen, list, top) {
  const { heading, column, lines, foot } = list;
  box(pen, "#b49f74", EDGE, top + 3, WIDTH - 2 * EDGE, listHeight(list), 14);
  box(pen, style("--paper"), EDGE, top, WIDTH - 2 * EDGE, listHeight(list), 14);
  const taken = write(pen, column.toUpperCase(), {
    x: RIGHT,
    y: top + 29,
    font: plain(11, 700),
    colour: FADED_INK,
    align: "right",
  });
  write(pen, heading, { x: LEFT, y: top + 29, font: display(15), room: RIGHT - LEFT - taken - 8 });
  for (const below of [4, 2]) box(pen, style("--red"), LEFT, top + HEAD - below, RIGHT - LEFT, 1);
  let y = top + HEAD;
  for (const line of lines) {
    if (line !== lines[0]) box(pen, "#27170c2e", LEFT, y, RIGHT - LEFT, 0.67);
    paintLine(pen, line, y);
    y += lineHeight(line);
  }
  write(pen, foot, { x: LEFT, y: y + 18, font: plain(13), colour: FADED_INK });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Line} line
 * @param {number} top
 */
function paintLine(pen, line, top) {
  const { rank, name, detail, figure } = line;
  const middle = top + lineHeight(line) / 2;
  if (rank === 1) box(pen, style("--brass"), LEFT, middle - 13, 26, 26, 13);
  if (rank)
    write(pen, `${rank}`, { x: LEFT + 13, y: middle + 5.5, font: display(15), colour: FADED_INK, align: "center" });
  const taken = write(pen, figure, {
    x: RIGHT,
    y: middle + 6.5,
    font: display(rank ? 19 : 15),
    colour: style("--red"),
    align: "right",
  });
  const x = rank ? LEFT + 34 : LEFT;
  const room = RIGHT - x - taken - 8;
  write(pen, name, { x, y: top + 21, font: plain(16, 700), room });
  if (detail) write(pen, detail, { x, y: top + 36, font: plain(10.5), colour: FADED_INK, room });
}

/**
 * Text that is too long for its room is squeezed, so that no name is cut off.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {{ x: number, y: number, font: string, colour?: string, align?: CanvasTextAlign, room?: number }} how
 * @returns {number} its width
 */
function write(pen, text, { x, y, font, colour = style("--ink"), align = "left", room = RIGHT - LEFT }) {
  Object.assign(pen, { font, fillStyle: colour, textAlign: align });
  pen.fillText(text, x, y, room);
  return pen.measureText(text).width;
}

/**
 * Older browsers have no `roundRect`.
 * @param {CanvasRenderingContext2D} pen
 * @param {string | CanvasPattern} fill
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 */
function box(pen, fill, x, y, width, height, radius = 0) {
  const [right, bottom] = [x + width, y + height];
  pen.fillStyle = fill;
  pen.beginPath();
  pen.moveTo(x + radius, y);
  pen.arcTo(right, y, right, bottom, radius);
  pen.arcTo(right, bottom, x, bottom, radius);
  pen.arcTo(x, bottom, x, y, radius);
  pen.arcTo(x, y, right, y, radius);
  pen.fill();
}

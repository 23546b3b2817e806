// A plain cup of one to six dice, for any game at all. It has no referee, and nothing of it leaves this phone.

import { choices } from "../base/controls.js";
import { openDialog } from "../base/dialog.js";
import { h, loadStyle, prefersStillness } from "../base/dom.js";
import { recall, remember } from "../base/storage.js";
import { loadWords, say } from "../base/words.js";
import { comeToRest, cube, lyingAt, scattered, setAside } from "../felt/cube.js";
import { allowSound, clatter } from "../table/sound.js";

const COUNTS = [1, 2, 3, 4, 5, 6];
const SIDES = 6;
const SETTLE_MS = 400;

/**
 * @typedef {object} Cup
 * @property {number} count
 * @property {number[]} faces none before a turn's first throw
 * @property {number[]} kept positions, in the order in which they lie on the rail
 * @property {number} throws in this turn
 */

/** @param {number} count @returns {Cup} */
const filled = (count) => ({ count, faces: [], kept: [], throws: 0 });

export async function open() {
  await Promise.all([loadWords("cup"), loadStyle(new URL("cup.css", import.meta.url))]);
  const dialog = openDialog(say("page.home.cup"));
  let cup = recall("cup", filled(5));
  /** The throw in which each die last fell, so that only those of a new one tumble. @type {number[]} */
  let fell = [];

  /** @param {Cup} next */
  const show = (next) => {
    cup = next;
    remember("cup", cup);
    dialog.show(
      h(
        ".cup-table.stack",
        {},
        choices(
          say("cup.count"),
          COUNTS.map((count) => [count, `${count}`]),
          cup.count,
          (count) => show(filled(count)),
        ),
        h(
          ".dice-tray.felt.plain-cup",
          { style: { "--dice": Math.max(cup.count, 3) + 0.3 } },
          cup.faces.length > 0 && h("p.rail.in-use", {}, !cup.kept.length && say("cup.tap-to-keep")),
          cup.faces.map(lyingDie),
          h(".cup", { "data-state": cup.throws ? "away" : "down", onclick: roll }),
        ),
        h("p.cup-sum", { role: "status" }, cup.throws > 0 && summary(cup)),
        h(
          ".button-row",
          {},
          h("button.button", { disabled: !cup.throws, onclick: () => show(filled(cup.count)) }, say("cup.again")),
          h("button.button.primary", { disabled: cup.kept.length === cup.count, onclick: roll }, say("cup.roll")),
        ),
      ),
    );
  };

  /** @param {Event} event */
  const roll = ({ timeStamp }) => {
    const faces = Array.from({ length: cup.count }, (_, at) => (cup.kept.includes(at) ? cup.faces[at] : fairFace()));
    fell = faces.map((_, at) => (cup.kept.includes(at) ? fell[at] : timeStamp));
    allowSound();
    clatter(cup.count - cup.kept.length);
    show({ ...cup, faces, throws: cup.throws + 1 });
  };

  /** @type {(face: number, at: number) => HTMLElement} */
  const lyingDie = (face, at) => {
    const isKept = cup.kept.includes(at);
    const kept = isKept ? cup.kept.filter((other) => other !== at) : [...cup.kept, at];
    const spot = isKept ? setAside(cup.kept.indexOf(at), cup.kept.length) : scattered(at, cup.count, cup.throws);
    return h(
      "button.thrown",
      {
        key: `${at} ${fell[at]}`,
        class: [isKept && "aside", performance.now() - fell[at] < SETTLE_MS && !prefersStillness() && "tumbling"],
        style: { ...lyingAt(spot), "--nth": at },
        "aria-label": say("page.play.die", { face }),
        "aria-pressed": isKept,
        onanimationend: comeToRest,
        onclick: () => show({ ...cup, kept }),
      },
      cube(face),
    );
  };

  show(cup);
}

/** @param {Cup} cup */
const summary = ({ faces, throws }) =>
  say("cup.summary", { throws, faces: [...faces].sort().join(" "), sum: faces.reduce((sum, face) => sum + face) });

/** A byte past the last whole six is drawn again, or the low faces would be likelier. @returns {number} */
function fairFace() {
  const [byte] = crypto.getRandomValues(new Uint8Array(1));
  return byte < 256 - (256 % SIDES) ? (byte % SIDES) + 1 : fairFace();
}

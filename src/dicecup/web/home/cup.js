// A plain cup of one to six dice, for any game at all. It has no referee, and nothing of it leaves this phone.

import { choices } from "../base/controls.js";
import { openDialog } from "../base/dialog.js";
import { h, loadStyle, prefersStillness } from "../base/dom.js";
import { recall, remember } from "../base/storage.js";
import { loadWords, say } from "../base/words.js";
import { comeToRest, cube, lyingAt, scattered, setAside } from "../felt/cube.js";
import { allowSound, clatter, rattle } from "../table/sound.js";

const COUNTS = [1, 2, 3, 4, 5, 6];
const SIDES = 6;
const SETTLE_MS = 400;
/** Longer than a tap, so that none shows anything. */
const HOLD_MS = 250;
/** A key or a screen reader cannot hold a button, and gets so long a look. */
const GLANCE_MS = 3000;

/**
 * @typedef {object} Cup
 * @property {number} count
 * @property {number[]} faces none before a turn's first throw
 * @property {number[]} kept positions, in the order in which they lie on the rail
 * @property {number} throws in this turn
 * @property {boolean} [covered] the last throw is under the cup
 * @property {boolean} [bluffing] the last throw was made covered, so the next is likely to be
 */

/** @param {number} count @returns {Cup} */
const filled = (count) => ({ count, faces: [], kept: [], throws: 0 });

export async function open() {
  await Promise.all([loadWords("cup"), loadStyle(new URL("cup.css", import.meta.url))]);
  const dialog = openDialog(say("page.home.cup"));
  let cup = recall("cup", filled(5));
  /** The throw in which each die last fell, so that only those of a new one tumble. @type {number[]} */
  let fell = [];

  /** @type {number | undefined} */
  let peekTimer;

  /** Covered dice are not hidden but left out, so that neither an animation nor a screen reader can tell them. */
  const show = (next = cup, { isPeeking = false } = {}) => {
    clearTimeout(peekTimer);
    cup = next;
    remember("cup", cup);
    const { count, faces, kept, throws, covered, bluffing = false } = cup;
    const isDown = Boolean(covered) && !isPeeking;
    /** @type {(covers: boolean, label: string) => HTMLElement} */
    const rollButton = (covers, label) =>
      h(
        "button.button",
        { key: label, class: covers === bluffing && "primary", disabled: kept.length === count, onclick: roll(covers) },
        label,
      );
    dialog.show(
      h(
        ".cup-table.stack",
        {},
        choices(
          say("cup.count"),
          COUNTS.map((each) => [each, `${each}`]),
          count,
          (chosen) => show(filled(chosen)),
        ),
        h(
          ".dice-tray.felt.plain-cup",
          { style: { "--dice": Math.max(count, 3) + 0.3 } },
          throws > 0 && (!covered || kept.length > 0) && h("p.rail.in-use", {}, !kept.length && say("cup.tap-to-keep")),
          faces.map((face, at) => (!isDown || kept.includes(at)) && lyingDie(face, at)),
          h(".cup", {
            key: covered ? throws : 0,
            class: covered && "shaken",
            "data-state": isDown || !throws ? "down" : "away",
            onclick: !throws && roll(bluffing),
          }),
        ),
        h("p.cup-sum", { role: "status" }, throws > 0 && (isDown ? say("cup.covered", { throws }) : summary(cup))),
        h(
          ".cup-buttons",
          {},
          covered
            ? peekButton()
            : h(
                "button.button",
                { disabled: !throws, onclick: () => show({ ...filled(count), bluffing }) },
                say("cup.again"),
              ),
          h("button.button", { key: "lift", disabled: !covered, onclick: lift }, say("cup.lift")),
          rollButton(true, say("cup.roll-covered")),
          rollButton(false, say("cup.roll")),
        ),
      ),
    );
  };

  const peekButton = () => {
    const peek = () => show(cup, { isPeeking: true });
    const letGo = () => show();
    const onpointerdown = () => {
      letGo();
      peekTimer = setTimeout(peek, HOLD_MS);
    };
    /** @param {MouseEvent} event */
    const onclick = ({ detail: taps }) => {
      if (taps) return;
      peek();
      peekTimer = setTimeout(letGo, GLANCE_MS);
    };
    const oncontextmenu = (/** @type {Event} */ event) => event.preventDefault();
    const ends = { onpointerup: letGo, onpointerleave: letGo, onpointercancel: letGo, onblur: letGo };
    return h("button.button.peek", { key: "peek", onpointerdown, onclick, oncontextmenu, ...ends }, say("cup.peek"));
  };

  const lift = () => show({ ...cup, covered: false });

  /** @type {(covered: boolean) => (event: Event) => void} */
  const roll =
    (covered) =>
    ({ timeStamp }) => {
      const faces = Array.from({ length: cup.count }, (_, at) => (cup.kept.includes(at) ? cup.faces[at] : fairFace()));
      fell = faces.map((_, at) => (covered || cup.kept.includes(at) ? fell[at] : timeStamp));
      allowSound();
      if (covered) rattle(SETTLE_MS / 1000);
      else clatter(cup.count - cup.kept.length);
      show({ ...cup, faces, covered, bluffing: covered, throws: cup.throws + 1 });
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
        "aria-disabled": cup.covered,
        onanimationend: comeToRest,
        onclick: !cup.covered && (() => show({ ...cup, kept })),
      },
      cube(face),
    );
  };

  show();
}

/** The faces are read from high to low, as players call them. @param {Cup} cup */
const summary = ({ faces, throws }) =>
  say("cup.summary", {
    throws,
    faces: [...faces].sort().reverse().join(" "),
    sum: faces.reduce((sum, face) => sum + face),
  });

/** A byte past the last whole six is drawn again, or the low faces would be likelier. @returns {number} */
function fairFace() {
  const [byte] = crypto.getRandomValues(new Uint8Array(1));
  return byte < 256 - (256 % SIDES) ? (byte % SIDES) + 1 : fairFace();
}

// Which keys lead to which call. The game's notation says so; the page knows no hand.

/**
 * @typedef {import("../api.js").CallView} CallView
 * @typedef {import("../api.js").HandNotation} HandNotation
 * @typedef {import("../api.js").Label} Label
 * @typedef {{ keys: Label[], calls: CallView[] }} Route some taps, and the legal calls that they can mean
 */

export const COVERED = { words: "page.covered" };
const NOTHING = { words: "hand.nothing" };

/** @param {Label} label */
export const nameOf = ({ figure, words }) => [figure, words].filter(Boolean).join(" ");

/** @type {(dice: number[]) => number[][]} */
const orders = (dice) =>
  dice.length < 2
    ? [dice]
    : [...new Set(dice)].flatMap((face) =>
        orders(dice.filter((_, at) => at !== dice.indexOf(face))).map((rest) => [face, ...rest]),
      );

export class CallKeys {
  /**
   * @param {HandNotation[]} hands
   * @param {CallView[]} calls
   */
  constructor(hands, calls) {
    this.readsDice = hands.some(({ dice }) => dice);
    const callsOf = (/** @type {string} */ hand) => calls.filter((call) => call.hand === hand);
    const readOut = hands.filter(({ dice }) => dice);
    const handless = [
      { keys: [NOTHING], calls: calls.filter(({ hand, covered }) => !hand && !covered) },
      { keys: [COVERED], calls: calls.filter(({ covered }) => covered) },
    ];
    /** @type {Route[]} */
    this.routes = [
      ...(this.readsDice ? [] : handless),
      ...hands.map(({ hand, keys }) => ({ keys, calls: callsOf(hand) })),
      ...readOut.flatMap(({ hand, dice = [] }) =>
        orders(dice).map((faces) => ({ keys: faces.map((face) => ({ figure: `${face}` })), calls: callsOf(hand) })),
      ),
      ...(this.readsDice ? handless.filter((route) => route.calls.length) : []),
    ];
  }

  /** The die that a key stands for, or 0. @param {Label} key */
  faceOf({ figure, words }) {
    return this.readsDice && !words && figure?.length === 1 ? Number(figure) : 0;
  }

  /** The keys that these taps were. @param {string[]} taps */
  tapped(taps) {
    return this.#from(taps)[0]?.keys.slice(0, taps.length) ?? [];
  }

  /** The keys that follow, whether or not they lead to a legal call. @param {string[]} taps */
  next(taps) {
    const keys = this.#from(taps).flatMap((route) => route.keys[taps.length] ?? []);
    return [...new Map(keys.map((key) => [nameOf(key), key])).values()];
  }

  /** @param {string[]} taps */
  leadOn(taps) {
    return this.#from(taps).some(({ calls }) => calls.length > 0);
  }

  /** Once the taps are whole: every call that they can mean. Dice may be two hands. @param {string[]} taps */
  calls(taps) {
    return [...new Set(this.#from(taps).flatMap(({ keys, calls }) => (keys.length === taps.length ? calls : [])))];
  }

  /** @param {string[]} taps */
  #from(taps) {
    return this.routes.filter(({ keys }) => taps.every((tap, nth) => keys[nth] && nameOf(keys[nth]) === tap));
  }
}

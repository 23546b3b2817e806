// What the panels share: opening, waiting for the server, and lists that start short.

import { openDialog } from "../../base/dialog.js";
import { h, loadStyle } from "../../base/dom.js";
import { explain, loadWords, say } from "../../base/words.js";

/**
 * @typedef {import("../../base/dom.js").Child} Child
 * @typedef {import("../../base/dialog.js").Dialog} Dialog
 * @typedef {import("../../table/table.js").Table} Table
 */

// A table that is not solved yet takes its time.
export const SOLVER_PATIENCE_MS = 180_000;

/**
 * Opens an empty dialog once its words and styles are there.
 * @param {() => string} title
 * @param {...string} styles files in panels/
 */
export async function openPanel(title, ...styles) {
  const files = ["shared/panel.css", ...styles].map((file) => new URL(`../${file}`, import.meta.url));
  await Promise.all([loadWords("page", "games", "rules", "errors", "table", "panels"), ...files.map(loadStyle)]);
  return openDialog(title());
}

/**
 * Runs `fill`, with a line of waiting before it and another try on offer if it fails.
 * @param {Dialog} dialog
 * @param {() => Promise<unknown>} fill
 */
export async function load(dialog, fill, waiting = say("panel.loading")) {
  dialog.show(h(".panel-wait", {}, h("p", { role: "status" }, waiting)));
  try {
    await fill();
  } catch (error) {
    const onclick = () => {
      dialog.body.focus();
      load(dialog, fill, waiting);
    };
    const retry = h("button.button.primary", { onclick }, say("panel.retry"));
    dialog.show(h(".panel-wait", {}, h("p", { role: "alert", key: "failed" }, explain(error)), retry));
  }
}

/**
 * @param {Table} table
 * @returns {Promise<import("../../api.js").Tab>}
 */
export const fetchTab = (table) => table.request("tab");

/** A list of which only the head is shown, until the reader asks for more. */
export class Fold {
  /**
   * @param {number} shown
   * @param {number} step
   * @param {() => void} redraw
   */
  constructor(shown, step, redraw) {
    this.shown = shown;
    this.step = step;
    this.redraw = redraw;
  }

  /**
   * @template T
   * @param {T[]} items
   */
  head(items) {
    // The button would take the room of the one that it hides.
    return items.length > this.shown + 1 ? items.slice(0, this.shown) : items;
  }

  /** @param {unknown[]} items */
  button(items) {
    const hidden = items.length - this.head(items).length;
    /** @param {Event} event */
    const onclick = (event) => {
      const button = /** @type {HTMLElement} */ (event.currentTarget);
      const list = /** @type {HTMLElement} */ (button.previousElementSibling);
      this.shown += this.step;
      this.redraw();
      if (button.isConnected) return;
      list.tabIndex = -1;
      list.focus({ preventScroll: true });
    };
    return hidden > 0 && h("button.button.quiet.panel-more", { onclick }, say("panel.more", { count: hidden }));
  }
}

/**
 * @param {string} heading
 * @param {...Child} children
 */
export const section = (heading, ...children) =>
  h("section.panel-section", { key: heading }, h("h3", {}, heading), ...children);

/** @param {{ number: number, game: string }} game */
export const gameTitle = ({ number, game }) => say("panel.game", { number, game: say(`game.${game}.name`) });

/** @param {string} [stake] the table's own words; a round if there are none */
export const stakeLine = (stake) => (stake ? say("panel.stake.own", { stake }) : say("panel.stake.round"));

/** The names of the seats that this phone holds. @param {Table} table */
export const ownNames = ({ view, you }) =>
  view.seats.filter(({ seat }) => you.seats.includes(seat)).map(({ name }) => name);

/** @param {string} digits as in `keep 115` */
export const facesOf = (digits) => [...digits].map(Number);

/** For a hand's name as a title. @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

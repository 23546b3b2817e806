// A dialog slides up over the table. It is a modal <dialog>, which brings focus handling, Escape and the back gesture.

import { h, render } from "./dom.js";
import { icon } from "./icons.js";
import { say } from "./words.js";

/**
 * @typedef {object} Dialog
 * @property {HTMLElement} body
 * @property {(...children: import("./dom.js").Child[]) => void} show replaces the contents, as `render` does
 * @property {() => void} close
 * @property {Promise<unknown>} closed
 * @property {(ask: () => Promise<boolean> | null) => void} guard `ask` is called when a person dismisses the dialog, which
 *   stays open unless its promise comes true
 */

/**
 * @param {string} title
 * @param {...import("./dom.js").Child} children
 * @returns {Dialog}
 */
export function openDialog(title, ...children) {
  // A double tap must neither open a dialog twice nor close the one that it has just opened.
  for (const other of document.querySelectorAll("dialog"))
    if (other.getAttribute("aria-label") === title) other.close();
  const close = () => element.close();
  /** @type {Parameters<Dialog["guard"]>[0]} */
  let ask = () => null;
  const guard = (/** @type {typeof ask} */ question) => {
    ask = question;
  };
  /** @param {Event} event */
  const dismiss = (event) => {
    const answer = ask();
    if (!answer) return close();
    event.preventDefault();
    answer.then((mayClose) => mayClose && close());
  };
  /** @param {MouseEvent} event */
  const dismissIfOutside = (event) => {
    if (event.target === element && event.detail < 2) dismiss(event);
  };
  /** A file field's `cancel` bubbles, and a browser lets a page hold back only so many of Escape. @param {Event} event */
  const oncancel = (event) => {
    if (event.target === element && event.cancelable) dismiss(event);
  };
  const body = h(".dialog-body", { tabindex: 0, autofocus: true, role: "group", "aria-label": title }, ...children);
  const element = /** @type {HTMLDialogElement} */ (
    h(
      "dialog.dialog",
      { "aria-label": title, onclick: dismissIfOutside, oncancel },
      h(
        ".dialog-head",
        {},
        h("h2", {}, title),
        h("button.icon-button", { type: "button", "aria-label": say("page.close"), onclick: dismiss }, icon("close")),
      ),
      body,
    )
  );
  const closed = new Promise((resolve) => element.addEventListener("close", resolve)).then(() => element.remove());
  document.body.append(element);
  element.showModal();
  /** @type {HTMLElement | null} */ (body.querySelector("[autofocus]"))?.focus();
  return { body, show: (...fresh) => render(body, ...fresh), close, closed, guard };
}

/**
 * Asks before something that cannot be taken back.
 * @param {string} question
 * @param {string} action the words on the button that does it
 * @param {string} [consequence]
 */
export async function confirmed(question, action, consequence) {
  const answers = [
    { label: say("page.cancel"), answer: false },
    { label: action, answer: true, kind: "danger" },
  ];
  return Boolean(await asked(question, consequence, answers));
}

/**
 * The answer that is tapped, or none if the dialog is closed.
 * @template T
 * @param {string} question
 * @param {string | undefined} detail
 * @param {{ label: string, answer: T, kind?: string }[]} answers `kind` is the button's class
 */
export async function asked(question, detail, answers) {
  /** @type {T | undefined} */
  let given;
  const buttons = answers.map(({ label, answer, kind }) => {
    const onclick = () => {
      given = answer;
      dialog.close();
    };
    return h("button.button", { class: kind, onclick }, label);
  });
  const dialog = openDialog(question, detail && h("p", {}, detail), h(".button-row", {}, buttons));
  await dialog.closed;
  return given;
}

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
 * @property {(isEdited?: () => boolean) => void} guard A dialog with typed text is dismissed only after a question.
 *   This gives it another test for edits: by default, that any field was touched. `() => false` opts out.
 */

/**
 * @param {string} title
 * @param {...import("./dom.js").Child} children
 * @returns {Dialog}
 */
export function openDialog(title, ...children) {
  for (const other of document.querySelectorAll("dialog"))
    if (other.getAttribute("aria-label") === title) other.close();
  const close = () => element.close();
  let isTouched = false;
  let isEdited = () => [...body.querySelectorAll("input")].some(holdsTypedText);
  const guard = (test = () => isTouched) => {
    isEdited = test;
  };
  const dismiss = async () => {
    if (!isEdited() || (await confirmed(say("page.unsaved.title"), say("page.unsaved.discard")))) close();
  };
  /** @param {MouseEvent} event */
  const dismissIfOutside = (event) => void (event.target === element && dismiss());
  /** A browser lets a page hold back only so many of Escape or Back. After that the dialog has to open again. */
  let mustReopen = false;
  /** @param {Event} event */
  const oncancel = (event) => {
    // A file field's `cancel` bubbles.
    if (event.target !== element || !isEdited()) return;
    event.preventDefault();
    mustReopen = !event.cancelable;
    if (event.cancelable) dismiss();
  };
  const oninput = () => {
    isTouched = true;
  };
  const body = h(".dialog-body", { tabindex: 0, autofocus: true, role: "group", "aria-label": title }, ...children);
  const element = /** @type {HTMLDialogElement} */ (
    h(
      "dialog.dialog",
      { "aria-label": title, onclick: dismissIfOutside, oncancel, oninput },
      h(
        ".dialog-head",
        {},
        h("h2", {}, title),
        h("button.icon-button", { type: "button", "aria-label": say("page.close"), onclick: dismiss }, icon("close")),
      ),
      body,
    )
  );
  const closed = new Promise((resolve) => {
    element.onclose = () => {
      if (mustReopen) element.showModal();
      else resolve(element.remove());
      mustReopen = false;
    };
  });
  document.body.append(element);
  element.showModal();
  /** @type {HTMLElement | null} */ (body.querySelector("[autofocus]"))?.focus();
  return { body, show: (...fresh) => render(body, ...fresh), close, closed, guard };
}

/** @param {HTMLInputElement} field */
const holdsTypedText = ({ type, value, defaultValue }) => type === "text" && value !== defaultValue;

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

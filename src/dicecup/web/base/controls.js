// The controls that the page's few settings are made of.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { LANGUAGES, language, say, switchLanguage } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * One of a few, side by side.
 * @template T
 * @param {string} label
 * @param {[T, Child][]} options each value with what it shows
 * @param {T} chosen
 * @param {(value: T) => void} choose
 */
export function choices(label, options, chosen, choose) {
  return h(
    ".choices",
    { role: "radiogroup", "aria-label": label },
    options.map(([value, shown]) =>
      h(
        "label",
        {},
        h("input", {
          type: "radio",
          name: label,
          value: `${value}`,
          checked: value === chosen,
          onchange: () => choose(value),
        }),
        h("span", {}, shown),
      ),
    ),
  );
}

/**
 * @param {string} label
 * @param {boolean} on
 * @param {(on: boolean) => void} set
 * @param {string} [hint]
 */
export function toggle(label, on, set, hint) {
  return h(
    "button.row",
    { type: "button", role: "switch", "aria-checked": on, key: label, onclick: () => set(!on) },
    h("span.grow", {}, label, hint && h("small", {}, hint)),
    h("span.switch", {}, on && icon("check")),
  );
}

/**
 * A line of a menu.
 * @param {import("./icons.js").IconName} picture
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [hint]
 */
export function menuRow(picture, label, onclick, hint) {
  return h(
    "button.row",
    { type: "button", key: label, onclick },
    icon(picture),
    h("span.grow", {}, label, hint && h("small", {}, hint)),
  );
}

/**
 * One line of text and the button that sends it.
 * @param {{ label: string, action: Child, submit: (text: string, form: HTMLFormElement) => unknown } & Record<string, any>} options
 *   anything more is an attribute of the input
 */
export function lineForm({ label, action, submit, ...attributes }) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    return submit(form.line.value, form);
  };
  return h(
    "form.line-form",
    { onsubmit },
    h("input.field", {
      name: "line",
      dir: "auto",
      autocomplete: "off",
      enterkeyhint: "go",
      "aria-label": label,
      placeholder: label,
      ...attributes,
    }),
    h("button.button.primary", {}, action),
  );
}

export const languageChoices = () =>
  choices(
    say("page.language"),
    Object.entries(LANGUAGES).map(([tag, name]) => [tag, h("span", { lang: tag }, name)]),
    language,
    switchLanguage,
  );

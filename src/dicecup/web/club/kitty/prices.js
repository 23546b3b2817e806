// The kitty's prices. Saving the first ones is what starts a kitty.

import { choices, menuRow } from "../../base/controls.js";
import { confirmed, openDialog } from "../../base/dialog.js";
import { h } from "../../base/dom.js";
import { nameKey } from "../../base/names.js";
import { explain, language, say } from "../../base/words.js";
import { locale } from "../format.js";
import { settingsSaver } from "../settings-saver.js";
import { captioned, part, select, typed } from "../widgets.js";
import { amountField, amountOf, objectTo } from "./amount-field.js";
import { fieldText } from "./money.js";

/** @import { Club } from "../club.js" */

/** Offered first, and the first guess for a reader from there. @type {Record<string, string>} */
const CURRENCIES = { DE: "EUR", US: "USD", CH: "CHF", GB: "GBP", CA: "CAD", AU: "AUD" };

/**
 * @param {Club} club
 * @param {() => void} started told when the club had no prices before
 */
export function openPrices(club, started) {
  const { settings, digits, halves } = club.overview;
  const { fines } = settings;
  const dialog = openDialog(say(club.kitty ? "treasurer.prices.title" : "treasurer.prices.start"));
  const saveSettings = settingsSaver(club, dialog, () => openPrices(club, started));
  const listed = Object.entries(fines?.list ?? {});
  const currency = club.overview.currency ?? CURRENCIES[locale.split("-")[1]] ?? "EUR";
  let [rows, byAverage] = [listed.length + 1, fines?.absent === "average"];
  const store = async (/** @type {HTMLFormElement} */ form) => {
    const chosen = form.currency.value;
    const isKnown = chosen === club.overview.currency;
    const assumed = isKnown ? club.overview.digits : usualDigits(chosen);
    const prices = pricesIn(form, assumed);
    if (!prices) return;
    const save = (/** @type {object} */ all) => saveSettings({ fines: { currency: chosen, ...all } });
    const saved = await save(prices).catch(async (error) => {
      if (error.code !== "kitty-other-currency") throw error;
      const question = say("treasurer.prices.relabel-sure", error.facts);
      return (
        (await confirmed(question, say("treasurer.prices.relabel"), explain(error))) &&
        save({ ...prices, relabel: true })
      );
    });
    if (!saved) return;
    // Browsers round a few currencies, such as the forint, more coarsely than the standard that the book follows.
    if (saved.digits !== assumed) {
      const exact = pricesIn(form, saved.digits);
      if (!exact) return;
      await save(exact);
    }
    dialog.close();
    if (!fines) started();
  };
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    return store(/** @type {HTMLFormElement} */ (event.currentTarget));
  };
  const price = (/** @type {"game" | "half" | "absent" | "dues"} */ name) =>
    captioned(
      say(name === "dues" ? "treasurer.prices.dues" : `kitty.kind.${name}`),
      amountField({ name, value: fieldText(Number(fines?.[name]), digits), placeholder: "0" }),
    );
  const fineRow = (/** @type {unknown} */ _, /** @type {number} */ nth) => {
    const [reason, cents] = listed[nth] ?? ["", 0];
    const oninput = (/** @type {Event} */ event) => {
      for (const field of dialog.body.querySelectorAll("input")) field.setCustomValidity("");
      if (typed(event) && nth === rows - 1) rows += 1;
      show();
    };
    const label = (/** @type {string} */ key) => say(`treasurer.prices.${key}`, { number: nth + 1 });
    const placeholder = say(nth ? "treasurer.prices.another" : "treasurer.prices.example");
    return h(
      ".fine-row",
      { key: nth },
      h("input.field", {
        name: "reason",
        maxlength: 40,
        value: reason,
        dir: "auto",
        "aria-label": label("fine"),
        placeholder,
        oninput,
      }),
      amountField({ name: "cents", value: fieldText(cents, digits), "aria-label": label("price"), placeholder: "0" }),
    );
  };
  const chooseAbsence = (/** @type {boolean} */ chosen) => {
    byAverage = chosen;
    show();
  };
  const show = () =>
    dialog.show(
      h(
        "form.stack",
        { onsubmit },
        h("p.muted", {}, say(fines ? "treasurer.prices.from-now" : "treasurer.prices.about")),
        captioned(say("treasurer.prices.currency"), currencyField(currency)),
        h(".pair", {}, price("game"), (halves || Boolean(fines?.half)) && price("half")),
        price("dues"),
        part(
          say("treasurer.prices.absent"),
          choices(
            say("treasurer.prices.absent"),
            [
              [false, say("treasurer.prices.fixed")],
              [true, say("treasurer.prices.average")],
            ],
            byAverage,
            chooseAbsence,
          ),
          h("fieldset.bare", { hidden: byAverage, disabled: byAverage }, price("absent")),
          byAverage && h("p.muted", {}, say("treasurer.prices.average-about")),
        ),
        part(say("treasurer.prices.list"), Array.from({ length: rows }, fineRow)),
        fines && menuRow("close", say("treasurer.prices.stop"), stop),
        h(".dialog-foot", {}, h("button.button.primary", {}, say("club.save"))),
      ),
    );
  const stop = async () => {
    if (
      !(await confirmed(
        say("treasurer.prices.stop-sure"),
        say("treasurer.prices.stop"),
        say("treasurer.prices.stop-means"),
      ))
    )
      return;
    await club.change("", { fines: null }, { method: "PATCH" });
    dialog.close();
  };
  dialog.guard();
  show();
}

/**
 * Null if a field objects.
 * @param {HTMLFormElement} form
 * @param {number} digits
 */
function pricesIn(form, digits) {
  /** @type {Record<string, number | "average">} */
  const prices = { half: 0, absent: "average" };
  const fields = (/** @type {string} */ selector) =>
    /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(selector)]);
  for (const field of fields("[name=game], [name=half], [name=dues], [name=absent]:enabled")) {
    const cents = amountOf(field, digits);
    if (cents === null) return null;
    prices[field.name] = cents;
  }
  /** @type {[string, number][]} */
  const list = [];
  const sums = fields("[name=cents]");
  for (const [nth, field] of fields("[name=reason]").entries()) {
    const reason = field.value.trim();
    // Emptying a fine's name takes it off the list, but a price that was just typed is not dropped unasked.
    if (!reason && !field.defaultValue && sums[nth].value.trim())
      return objectTo(field, say("treasurer.prices.unnamed"));
    if (!reason) continue;
    if (list.some(([other]) => nameKey(other) === nameKey(reason)))
      return objectTo(field, say("treasurer.prices.twice"));
    const cents = amountOf(sums[nth], digits, 1);
    if (cents === null) return null;
    list.push([reason, cents]);
  }
  return { ...prices, list: Object.fromEntries(list) };
}

/** @param {string} currency */
const usualDigits = (currency) =>
  new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions().maximumFractionDigits ?? 2;

/** @param {string} chosen */
function currencyField(chosen) {
  const all = [...new Set([chosen, ...Object.values(CURRENCIES), ...(Intl.supportedValuesOf?.("currency") ?? [])])];
  const names = Intl.DisplayNames && new Intl.DisplayNames(language, { type: "currency" });
  return select("currency", all, chosen, (code) => (names ? `${code} · ${names.of(code)}` : code));
}

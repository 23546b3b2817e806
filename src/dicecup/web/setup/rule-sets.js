// Naming a set of rules, keeping it and passing it on; and a set that has come by a link.

import { hasServer } from "../base/addresses.js";
import { lineForm, menuRow } from "../base/controls.js";
import { confirmed, openDialog } from "../base/dialog.js";
import { h, whenLeft } from "../base/dom.js";
import { linkToShare } from "../base/link-to-share.js";
import { fetchQr, publicLink, qrCode } from "../base/qr.js";
import { toast } from "../base/toast.js";
import { say } from "../base/words.js";
import { folded, loadWordsAndStyle } from "./house-rules.js";
import { cleanName, inFull, keep, keptAs, LONGEST_NAME, remove, storedUnder } from "./kept-rules.js";
import { readRuleLink, ruleAddress } from "./rule-link.js";
import { departures, presetName, presetSummary, ruleInWords } from "./rule-words.js";

/** @import { Rulebook, Rules, RuleSet } from "./kept-rules.js" */

/**
 * @typedef {object} Picker
 * @property {(rules: Rules) => void} choose is told on closing in any case, as the kept sets may have changed
 * @property {boolean} anyGame whether it takes the rules of another game
 */

/**
 * @param {Rulebook[]} games
 * @param {Rulebook} book
 * @param {Rules} rules
 * @param {Picker} [picker] without one, a pasted link's rules can only be kept
 */
export async function openSharing(games, book, rules, picker) {
  await loadWordsAndStyle();
  let chosen = rules;
  const dialog = openDialog(say("picker.share"));
  /** @type {{ address: string, link: string, rows?: string[], hasFailed?: boolean } | undefined} */
  let shared;
  /** With no network there is still the link. @param {NonNullable<typeof shared>} wanted */
  const fetchCode = async (wanted) => {
    if (hasServer) wanted.link = await publicLink(wanted.address).catch(() => wanted.link);
    wanted.rows = await fetchQr(wanted.link).catch(() => undefined);
    wanted.hasFailed = !wanted.rows;
    draw();
  };
  const removeIfSure = async (/** @type {RuleSet} */ set) => {
    if (await confirmed(say("picker.remove-sure", set), say("picker.remove"))) remove(set);
    draw();
  };
  /** @type {(text: string, form: HTMLFormElement) => Promise<void>} */
  const takeLink = async (text, form) => {
    form.reset();
    const linked = await openLinked(games, text, ({ game }) => !!picker && (picker.anyGame || game === rules.game));
    if (!linked) return draw();
    chosen = linked;
    dialog.close();
  };
  const draw = () => {
    const kept = keptAs(book, rules);
    const set = { ...rules, name: kept?.name ?? "" };
    const address = ruleAddress(book, set);
    if (address !== shared?.address) {
      shared = { address, link: location.origin + address };
      fetchCode(shared);
    }
    const { link, rows, hasFailed } = shared;
    dialog.show(
      naming(book, set, draw),
      h(".rules-code", {}, rows ? qrCode(rows, say("picker.code")) : hasFailed && say("picker.no-code")),
      linkToShare(link),
      kept && menuRow("bin", say("picker.remove"), () => removeIfSure(kept)),
      folded(
        say("picker.paste"),
        lineForm({ label: say("picker.pasted"), action: say("picker.open"), submit: takeLink, required: true }),
      ),
    );
  };
  draw();
  // In the app, leaving the screen closes the dialog too, and the picker has then gone.
  whenLeft(() => {
    picker = undefined;
  });
  dialog.closed.then(() => picker?.choose(chosen));
}

/**
 * Shows what a link holds. Once that is closed, it gives the rules if they are to be played.
 * @param {Rulebook[]} games
 * @param {string} link
 * @param {(rules: Rules) => boolean} [canPlay]
 * @returns {Promise<Rules | undefined>}
 */
export async function openLinked(games, link, canPlay = () => true) {
  await loadWordsAndStyle();
  const found = readRuleLink(games, link);
  if (!("set" in found)) {
    const why = found.unknown ? say("picker.link.newer", found) : say("picker.link.broken");
    const ok = h("button.button.primary", { onclick: () => refusal.close() }, say("page.ok"));
    const refusal = openDialog(say("picker.link.refused"), h("p", { role: "alert" }, why), ok);
    await refusal.closed;
    return;
  }
  const { book, set } = found;
  const dialog = openDialog(say("picker.link.title", { game: say(`game.${set.game}.name`) }));
  const changes = departures(book, set).map((rule) => ruleInWords(set, rule));
  /** @type {Rules | undefined} */
  let played;
  const play = () => {
    played = inFull(book, set);
    dialog.close();
  };
  const draw = () =>
    dialog.show(
      naming(book, { ...set, name: keptAs(book, set)?.name ?? set.name }, draw),
      h("p", {}, !changes.length && h("b", {}, presetName(set), ": "), presetSummary(book, set)),
      changes.map(({ name, label, line }) =>
        h("p", {}, h("b", {}, `${name}: ${label}`), h("br"), h("small", {}, line)),
      ),
      canPlay(set) &&
        h(".dialog-foot.stack", {}, h("button.button.primary.big", { onclick: play }, say("picker.play"))),
    );
  draw();
  await dialog.closed;
  return played;
}

/**
 * @param {Rulebook} book
 * @param {RuleSet} set
 * @param {() => void} redraw
 */
function naming(book, set, redraw) {
  const kept = keptAs(book, set);
  /** @type {(text: string, form: HTMLFormElement) => Promise<void>} */
  const submit = async (text, form) => {
    const name = cleanName(text);
    if (!name) return toast(say("picker.nameless"));
    const other = storedUnder(set.game, name);
    const isTaken = other && other.name !== kept?.name;
    if (isTaken && !(await confirmed(say("picker.replace-sure", other), say("picker.replace"), say("picker.taken"))))
      return;
    keep(book, { ...set, name });
    form.reset();
    redraw();
  };
  const action = say(kept ? "picker.rename" : "picker.keep");
  return h(
    ".stack.tight",
    {},
    lineForm({ label: say("picker.name"), action, submit, value: set.name, maxlength: LONGEST_NAME }),
    h("p.muted", { role: "status" }, say(kept ? "picker.kept" : "picker.not-kept")),
  );
}

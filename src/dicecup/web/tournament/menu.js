// Everything that is not the round itself.

import { go, onPhone, pageAddress } from "../base/addresses.js";
import { languageChoices, menuRow } from "../base/controls.js";
import { confirmed, openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { save } from "../base/files.js";
import { icon } from "../base/icons.js";
import { legalLink } from "../base/legal.js";
import { openPanel } from "../base/panels.js";
import { say } from "../base/words.js";
import { forgetTournament } from "./keyring.js";
import { openLinks } from "./links.js";
import { openArrival } from "./person.js";
import { openSchedule } from "./schedule.js";
import { rulesInWords } from "./texts.js";

/** @import { IconName } from "../base/icons.js" */
/** @import { Tournament } from "./tournament.js" */

/** @param {Tournament} tournament */
export function openMenu(tournament) {
  const { view, organises, key } = tournament;
  const dialog = openDialog(say("tournament.menu.title"));
  /** @type {(picture: IconName, key: string, open: (tournament: Tournament) => unknown) => HTMLElement} */
  const row = (picture, key, open) =>
    menuRow(picture, say(`tournament.${key}`), () => {
      dialog.close();
      return open(tournament);
    });
  /** @type {(picture: IconName, key: string, href: string, target?: string) => HTMLElement} */
  const link = (picture, key, href, target) => h("a.row", { href, target }, icon(picture), say(`tournament.${key}`));
  const canPrint = organises && view.round > 0 && !view.winner;
  const canTakeBack = organises && view.round > 0 && view.tables.every(({ games }) => !games.length);
  dialog.show(
    h(
      "div",
      {},
      !onPhone() && row("share", "links.title", openLinks),
      !onPhone() && link("tv", "menu.projector", tournament.link(view.look_key, "screen"), "_blank"),
      canPrint && link("qr", "print.signs", tournament.link(key, "signs")),
      canPrint && link("tab", "print.cards", tournament.link(key, "cards")),
      organises && view.can_arrive && row("plus", "arrive.title", openArrival),
      canTakeBack && row("undo", "take-back.title", takeBack),
      organises && row("edit", "schedule.title", openSchedule),
      row("rules", "rule.title", openRules),
      row("download", "export.title", openExport),
      organises && link("list", "menu.all", pageAddress("tournament")),
      organises && row("bin", "menu.delete", erase),
    ),
    languageChoices(),
    legalLink(),
  );
}

/** @param {Tournament} tournament */
async function takeBack(tournament) {
  const { view } = tournament;
  const [question, action, means] = ["sure", "title", "means"].map((key) => say(`tournament.take-back.${key}`));
  if (await confirmed(question, action, means)) await tournament.order("/undraw", { round: view.round });
}

/** @param {Tournament} tournament */
function openRules({ view }) {
  const { game, rules: preset, house } = view.settings;
  openDialog(
    say("tournament.rule.title"),
    rulesInWords(view).map((rule) => h("p", {}, rule)),
    h("p.muted", {}, say("tournament.seed.line", view), " ", say("tournament.seed.check")),
    menuRow("rules", say("card.title"), () => openPanel("rule-card", { game, preset, house, stake: "" })),
  );
}

/** @param {Tournament} tournament */
export function openExport(tournament) {
  const sheet = (/** @type {"ranking" | "games"} */ contents) => {
    const title = say(`tournament.sheet.${contents}`);
    const button = (/** @type {string} */ format, /** @type {string} */ label) => {
      const onclick = async () => {
        const file = await tournament.ask(`/export/${contents}.${format}`);
        save(file, `${tournament.view.name} - ${title}.${format}`.replaceAll("/", "-"));
      };
      return h("button.button", { onclick, "aria-label": `${title}: ${label}` }, label);
    };
    return h(".labelled", {}, h("span.grow", {}, title), button("xlsx", "Excel"), button("csv", "CSV"));
  };
  openDialog(say("tournament.export.title"), sheet("ranking"), sheet("games"));
}

/** @param {Tournament} tournament */
async function erase(tournament) {
  const question = say("tournament.menu.delete-sure", { name: tournament.view.name });
  if (!(await confirmed(question, say("tournament.menu.delete"), say("tournament.menu.delete-means")))) return;
  await tournament.ask("", { method: "DELETE" });
  forgetTournament(tournament);
  go(pageAddress("tournament"));
}

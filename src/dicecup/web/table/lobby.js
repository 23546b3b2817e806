// Before the first game: the QR code on the felt, names, and the button that starts.

import { lineForm } from "../base/controls.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { fetchQr, publicLink, qrCode } from "../base/qr.js";
import { recall, remember } from "../base/storage.js";
import { complain } from "../base/toast.js";
import { say } from "../base/words.js";
import { opens, opensPanel } from "./sheets.js";

/** @typedef {import("./scene.js").Scene} Scene */

const QR_RETRY_MS = 3000;
/** @type {{ link?: string, rows?: string[] } | undefined} */
let wayIn;

/**
 * @param {Scene} scene
 * @returns {import("./screen.js").Parts}
 */
export function lobbyParts(scene) {
  const { table, large } = scene;
  if (!table.belongs && !large) return { tray: welcome(scene), caption: rulesLine(scene), dock: joining(scene) };
  const addBot = () => table.request("seats", { bot: "regular" }).catch(complain);
  const takesBots = table.you.host && scene.view.settings.dice === "virtual";
  return {
    tray: invitation(scene),
    caption: rulesLine(scene),
    dock: [
      h(
        ".dock-row",
        {},
        nameForm(scene),
        takesBots &&
          h("button.button.square", { "aria-label": say("page.people.add-bot"), onclick: addBot }, icon("bot")),
      ),
      startButton(scene, say("page.lobby.start")),
    ],
  };
}

/** The QR code and the code to say, on a beer mat. @param {Pick<Scene, "view" | "draw">} scene */
export function invitation({ view: { code }, draw }) {
  if (!wayIn) fetchWayIn(code).then(draw);
  const { link, rows } = wayIn ?? {};
  return h(
    ".invitation.paper",
    {},
    rows ? qrCode(rows, say("page.invite.qr")) : h(".qr"),
    h(
      "p",
      {},
      h("small", {}, say("page.invite.scan")),
      h("b.display", {}, code),
      h("small.address", {}, link?.replace(/^https?:\/\/|\/t\/.*/g, "")),
    ),
  );
}

/** @param {string} code */
async function fetchWayIn(code) {
  wayIn = {};
  while (!wayIn.rows) {
    try {
      wayIn.link = await publicLink(`/t/${code}`);
      wayIn.rows = await fetchQr(wayIn.link);
    } catch {
      await new Promise((resolve) => setTimeout(resolve, QR_RETRY_MS));
    }
  }
}

/** @param {Scene} scene */
function welcome(scene) {
  const { game } = scene.view.settings;
  return [
    h(".cup.high"),
    h(".welcome", {}, h("h2", {}, say("page.lobby.welcome")), h("p", {}, say(`game.${game}.tagline`))),
  ];
}

/** What the next game is. The host taps it to change that, and the others to read the rules. @param {Scene} scene */
export function rulesLine(scene) {
  const { game, rules, dice, stake } = scene.view.settings;
  const { host } = scene.table.you;
  const parts = [
    say(`game.${game}.name`),
    say(`preset.${game}.${rules}.name`),
    dice === "real" && say("page.setup.real"),
    stake && say("page.lobby.stake", { stake }),
  ];
  const text = h("span", {}, parts.filter(Boolean).join(" · "));
  if (scene.large) return text;
  const onclick = host ? opens("rules", scene) : opensPanel("rule-card", scene);
  const does = h("span.unseen", {}, say(host ? "page.menu.change-rules" : "card.title"), ": ");
  return h("button.button.quiet.rules-line", { onclick }, does, text, icon(host ? "edit" : "rules"));
}

/** For someone who is not at the table yet. @param {Scene} scene */
export function joining(scene) {
  const { table, view, running } = scene;
  if (table.asleep) return h("p.waiting", {}, say("page.lobby.asleep"));
  if (view.settings.locked) return h("p.waiting", {}, icon("lock"), say("page.lobby.locked"));
  const regulars = view.seats.filter(({ unclaimed, left }) => unclaimed && !left);
  return [
    running && h("p.dock-note", {}, say("page.lobby.next-game")),
    regulars.length > 0 &&
      h(
        ".regulars",
        {},
        regulars.map(({ name }) =>
          h("button.button", { onclick: () => sitDown(scene, name) }, say("page.lobby.i-am", { name })),
        ),
      ),
    nameForm(scene),
  ];
}

/** @param {Scene} scene */
export function nameForm(scene) {
  const isFirst = scene.table.you.seats.length === 0;
  const form = lineForm({
    label: say(isFirst ? "page.lobby.your-name" : "page.lobby.another-name"),
    action: isFirst ? say("page.lobby.sit-down") : [icon("plus"), h("span.unseen", {}, say("page.lobby.add"))],
    value: isFirst ? recall("name", "") : "",
    autocapitalize: "words",
    submit: async (name, { line }) => {
      if (await sitDown(scene, name)) line.value = line.value.replace(name, "");
    },
  });
  form.classList.toggle("lesser", !isFirst);
  return form;
}

/**
 * @param {Scene} scene
 * @param {string} name
 */
async function sitDown({ table }, name) {
  const isFirst = table.you.seats.length === 0;
  try {
    await table.request("seats", { name });
    if (isFirst) remember("name", name.trim());
    return true;
  } catch (error) {
    complain(error);
  }
}

/**
 * @param {Scene} scene
 * @param {string} label
 */
export function startButton(scene, label) {
  const { view, table } = scene;
  if (table.asleep) {
    return h("button.button.primary.big", { onclick: () => scene.ask({ move: "reopen" }) }, say("page.lobby.reopen"));
  }
  const players = view.seats.filter(({ left, sitting_out }) => !left && !sitting_out);
  if (players.length < 2) return h("p.waiting", {}, say("page.lobby.waiting"));
  const onclick = view.settings.dice === "real" ? opens("opener", scene) : () => scene.play("start");
  return h("button.button.primary.big", { onclick, "aria-disabled": !scene.settled }, label);
}

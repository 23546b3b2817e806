// For someone whose seat is on a phone that they no longer use. A name alone must not give a seat away.

import { lineForm } from "../base/controls.js";
import { h } from "../base/dom.js";
import { complain, toast } from "../base/toast.js";
import { loadWords, say } from "../base/words.js";
import { ticketIn } from "../table/tickets.js";
import { carryOnAtCopy, claim } from "./claiming.js";
import { openLiveDialog } from "./live.js";

/**
 * @param {import("../table/scene.js").Scene} scene
 * @param {number} id
 */
export async function open(scene, id) {
  await loadWords("dialogs");
  const { table } = scene;
  const submit = (/** @type {string} */ link) => {
    const ticket = ticketIn(link);
    if (ticket) table.request("seats", { ticket }).catch(complain);
    else toast(say("page.own-seat.no-link"));
  };
  return openLiveDialog(scene, say("page.own-seat.title"), ({ close }) => {
    const seat = table.view.seats.find(({ seat, left }) => seat === id && !left);
    if (table.you.seats.includes(id)) close();
    if (!seat) return h("p", {}, say("page.people.has-left"));
    const { tournament, club } = table.view;
    const facts = { name: seat.name, move: say("page.people.move-seat"), let_in: say("page.people.let-back-in") };
    const way = (/** @type {string} */ heading, /** @type {string} */ steps) =>
      h("section.stack.tight", {}, h("h3", {}, say(heading)), h("p", {}, say(steps, facts)));
    return [
      club && [
        way("page.own-seat.keeper", "page.own-seat.claim-about"),
        h("button.button", { onclick: () => claim(table, id) }, say("page.own-seat.claim")),
      ],
      way("page.own-seat.with-help", tournament ? "page.own-seat.organiser" : "page.own-seat.host"),
      h("p.muted", {}, say("page.own-seat.then")),
      lineForm({ label: say("page.own-seat.link"), action: say("page.lobby.sit-down"), submit, required: true }),
      !tournament && [
        h("h3", {}, say("page.own-seat.alone")),
        h("button.button", { onclick: () => carryOnAtCopy(table, id) }, say("page.copy.action")),
      ],
    ];
  });
}

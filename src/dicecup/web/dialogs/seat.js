// One seat: what its player, or the host, can do with it.

import { onPhone } from "../base/addresses.js";
import { lineForm, menuRow, toggle } from "../base/controls.js";
import { confirmed } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { linkToShare } from "../base/link-to-share.js";
import { fetchQr, publicLink, qrCode } from "../base/qr.js";
import { remember } from "../base/storage.js";
import { complain } from "../base/toast.js";
import { isolate, say } from "../base/words.js";
import { opens } from "../table/dialogs.js";
import { noteLeaving } from "../table/news.js";
import { openLiveDialog } from "./live.js";
import { howItEnds } from "./removed.js";

/**
 * @typedef {import("../table/scene.js").Scene} Scene
 * @typedef {import("../api.js").SeatView} SeatView
 */

/**
 * @param {Scene} scene
 * @param {number} id
 */
export function open(scene, id) {
  const { table } = scene;
  const find = () => table.view.seats.find(({ seat }) => seat === id);
  return openLiveDialog(scene, isolate(find()?.name ?? ""), ({ close }) => {
    const seat = find();
    if (!seat || seat.left) return h("p", {}, say("page.people.has-left"));
    const mayManage = table.you.host || table.you.seats.includes(id);
    const leadsTo = (/** @type {"extra" | "own-seat"} */ dialog) => () => {
      close();
      opens(dialog, scene, id)();
    };
    const [charge, askFor] = [leadsTo("extra"), leadsTo("own-seat")];
    return [
      !mayManage && h("p.muted", {}, say(`page.people.${seat.bot ? "is-bot" : "other-phone"}`, seat)),
      // A club that hears of the games later has only the names to go by.
      mayManage && !table.view.tournament && !table.feedsClub && renaming(scene, seat, close),
      h(
        "div",
        {},
        table.belongs && !table.view.tournament && menuRow("plus", say("bar.extra"), charge, say("bar.extra-about")),
        !table.belongs && !seat.bot && !seat.unclaimed && menuRow("phone", say("page.own-seat.offer", seat), askFor),
        mayManage && actions(scene, seat, close),
      ),
    ];
  });
}

/**
 * @param {Scene} scene
 * @param {SeatView} seat
 * @param {() => void} close
 */
function renaming(scene, { seat, name: value }, close) {
  /** @param {string} name */
  const submit = async (name) => {
    if (!(await scene.ask({ move: "rename", seat, name }))) return;
    if (scene.table.you.seats[0] === seat) remember("name", name.trim());
    close();
  };
  return lineForm({ label: say("page.people.name"), action: say("page.people.rename"), value, submit });
}

/**
 * @param {Scene} scene
 * @param {SeatView} seat
 * @param {() => void} close
 */
function actions(scene, seat, close) {
  const { you, view, running } = scene.table;
  const isMine = you.seats.includes(seat.seat);
  const isFree = !view.tournament;
  const isPlaying = running && view.game?.seats.includes(seat.seat);
  const ask = (/** @type {string} */ move) => scene.ask({ move, seat: seat.seat });
  const words = (/** @type {string} */ key) => say(`page.people.${key}`, { name: seat.name });
  const leave = async () => {
    noteLeaving(scene.table, seat.seat, true);
    const hasLeft = await ask("leave");
    if (!hasLeft) noteLeaving(scene.table, seat.seat, false);
    return hasLeft;
  };
  /** @type {(act: () => Promise<unknown>, key: string, consequence?: string) => () => Promise<void>} */
  const askFirst = (act, key, consequence) => async () => {
    if ((await confirmed(words(`${key}-question`), words(key), consequence)) && (await act())) close();
  };
  const sitsOut = Boolean(seat.sitting_out || (seat.stand_in && !running));
  const leaving = isMine ? "leave" : "remove";
  const ticket = isMine ? "move-seat" : "let-back-in";
  const claim = () => scene.table.request("seats", { name: seat.name }).then(close, complain);
  return [
    isMine && seat.unclaimed && menuRow("check", say("page.lobby.i-am", seat), claim),
    isFree && toggle(words("sit-out"), sitsOut, (on) => ask(on ? "sit-out" : "sit-in"), words("sit-out-about")),
    isFree &&
      !seat.bot &&
      toggle(
        say("bar.plays-for-the-house"),
        Boolean(seat.house),
        (on) => ask(on ? "for-the-house" : "not-for-the-house"),
        say("bar.plays-for-the-house-about"),
      ),
    isPlaying &&
      !seat.bot &&
      !view.game?.real_dice &&
      toggle(
        words("stand-in"),
        Boolean(seat.stand_in),
        (on) => ask(on ? "stand-in" : "sit-in"),
        words("stand-in-about"),
      ),
    !onPhone() &&
      !seat.bot &&
      menuRow("phone", words(ticket), () => showTicket(scene, seat, words(ticket)).then(close, complain)),
    isFree &&
      you.host &&
      !isMine &&
      !seat.bot &&
      menuRow(
        "star",
        words("hand-over"),
        askFirst(() => ask("hand-over"), "hand-over"),
      ),
    isFree &&
      menuRow("close", words(leaving), askFirst(leave, leaving, isPlaying ? words(howItEnds(view)) : undefined)),
  ];
}

/**
 * @param {Scene} scene
 * @param {SeatView} seat
 * @param {string} title
 */
async function showTicket(scene, { seat, name }, title) {
  const { table } = scene;
  const { ticket, until } = await table.request("tickets", { seat });
  const link = await publicLink(`/t/${table.code}#ticket=${ticket}`);
  const rows = await fetchQr(link);
  const minutes = Math.round((until - table.now) / 60);
  const wasMine = table.you.seats.includes(seat);
  await openLiveDialog(scene, title, () =>
    wasMine && !table.you.seats.includes(seat)
      ? h("p", { role: "status" }, say("page.people.seat-moved", { name }))
      : [
          h("p", {}, say("page.people.ticket", { name, minutes })),
          h(".seat-ticket", {}, qrCode(rows, title)),
          linkToShare(link),
        ],
  );
}

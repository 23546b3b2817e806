// Before the first game: the QR code or the names on the felt, and the button that starts.

import { onPhone } from "../base/addresses.js";
import { h, whenLeft } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { whenLoaded } from "../base/panels.js";
import { fetchQr, publicLink, qrCode } from "../base/qr.js";
import { say } from "../base/words.js";
import { opens } from "../table/dialogs.js";
import { addBot, joining, nameForm, sitDownFrom } from "../table/joining.js";
import { seatCards } from "../table/seats.js";
import { start, startButtons } from "../table/starting.js";
import { betweenGames } from "./next-game.js";

/** @typedef {import("../table/scene.js").Scene} Scene */

const QR_RETRY_MS = 3000;
/** @type {{ link?: string, rows?: string[] } | undefined} */
let wayIn;

/**
 * @param {Scene} scene
 * @returns {import("../table/filling.js").Parts}
 */
export function lobbyParts(scene) {
  const { table, large } = scene;
  if (!table.belongs && !large)
    return { diceTray: welcome(scene), caption: betweenGames(scene), thumbBar: joining(scene) };
  const takesBots = table.you.host && scene.view.settings.dice === "virtual";
  return {
    ...(isShared(scene) ? { seats: false, diceTray: names(scene) } : { diceTray: invitation(scene) }),
    caption: betweenGames(scene),
    thumbBar: [
      h(
        ".thumb-bar-row",
        {},
        nameForm(scene),
        takesBots &&
          h(
            "button.button.square",
            { "aria-label": say("page.people.add-bot"), onclick: () => addBot(scene, "regular") },
            icon("bot"),
          ),
      ),
      startButtons(scene, say("page.lobby.start"), () => seatAndStart(scene)),
    ].flat(),
  };
}

/** Whether this one phone is the table's. A club's regulars may yet take their seats on their own. @param {Scene} scene */
function isShared({ table, view, large }) {
  const own = view.seats.filter(({ seat, unclaimed }) => !unclaimed && table.you.seats.includes(seat));
  return !large && (onPhone() || own.length > 1 || view.settings.dice === "tally");
}

/** The names take the felt, and the QR code is a tap away. @param {Scene} scene */
function names(scene) {
  return h(
    ".names",
    {},
    h("h2", {}, say("bar.who-plays")),
    seatCards(scene),
    !onPhone() && h("button.button.quiet", { onclick: opens("invite", scene) }, icon("qr"), say("bar.other-phones")),
  );
}

/** A name that is still in the field plays too. If the page put it there, its owner is asked. @param {Scene} scene */
async function seatAndStart(scene) {
  const field = /** @type {HTMLInputElement} */ (document.querySelector(".thumb-bar .line-form input"));
  const name = field.value.trim();
  const plays = name !== "" && (field.value !== field.defaultValue || (await playsToo(name)));
  if (plays === undefined || (plays && !(await sitDownFrom(scene, field)))) return;
  return start(scene);
}

/** @param {string} name */
const playsToo = (name) =>
  whenLoaded(import("../base/dialog.js"), ({ asked }) =>
    asked(say("page.start.too", { name }), undefined, [
      { label: say("page.start.without.one", { name }), answer: false },
      { label: say("page.start.deal-in", { name }), answer: true, kind: "primary" },
    ]),
  );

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
      h("small.address", {}, link && toType(link.replace(/\/t\/.*/, ""))),
    ),
  );
}

/** An address as people type it. A line may end before its port or a slash. @param {string} link */
export const toType = (link) =>
  link
    .replace(/^https?:\/\//, "")
    .split(/(?=[:/])/)
    .flatMap((part) => [part, h("wbr")]);

/** @param {string} code */
async function fetchWayIn(code) {
  /** @type {NonNullable<typeof wayIn>} */
  const own = {};
  wayIn = own;
  whenLeft(() => {
    wayIn = undefined;
  });
  while (!own.rows && wayIn === own) {
    try {
      own.link = await publicLink(`/t/${code}`);
      own.rows = await fetchQr(own.link);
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

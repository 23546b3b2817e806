// Bringing a backup in: the questions, and what came of it. app/phone/restoring.py decides.

import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { toast } from "../base/toast.js";
import { say } from "../base/words.js";
import { request } from "../link/link.js";
import { storedUnder } from "../setup/kept-rules.js";
import { addNotes, allNotes } from "./notes.js";

/**
 * @typedef {{ log?: string, kind: "club" | "tournament" | "table" | "rules", name: string }} Subject
 * @typedef {{ games: number, bookings: number }} Surplus
 * @typedef {{ subject: Subject, phone: Surplus, file: Surplus }} Question
 * @typedef {"phone" | "file"} Side
 */

const OUTCOMES = /** @type {const} */ (["damaged", "added", "updated", "replaced", "kept"]);
const TABLES_NAMED = 3;

/** @param {Blob} file */
export async function restore(file) {
  const chosen = { phone: "", file: "" };
  for (;;) {
    toast(say("app.phone.fetching"));
    const { notes, report } = await request(`/app/restore?${new URLSearchParams(chosen)}`, { body: file });
    document.querySelector(".toast")?.remove();
    if (!report.questions.length) return finish(report, notes);
    for (const question of report.questions) {
      const side = await choose(question);
      if (!side) return toast(say("app.restore.nothing"));
      chosen[side] += `${question.subject.log},`;
    }
  }
}

/** @param {Subject} subject */
const named = ({ kind, name }) => (name ? say(`app.restore.${kind}`, { name }) : say(`app.restore.unnamed.${kind}`));

/** @param {Question} question */
async function choose({ subject, phone, file }) {
  /** @type {Side | undefined} */
  let chosen;
  /** @type {(side: Side, other: Side, lost: Surplus) => HTMLElement} */
  const answer = (side, other, { games, bookings }) => {
    const onclick = () => {
      chosen = side;
      dialog.close();
    };
    const counted = [
      games && say("app.restore.games", { count: games }),
      bookings && say("app.restore.bookings", { count: bookings }),
    ].filter(Boolean);
    const what = counted.length ? counted : say("app.restore.other-changes");
    return h(
      "section.stack",
      {},
      h("button.button", { class: side === "file" && "danger", onclick }, say(`app.restore.prefer-${side}`)),
      h("p.muted", {}, say(`app.restore.loses-${other}`, { what })),
    );
  };
  const dialog = openDialog(
    say("app.restore.which"),
    h(
      "p",
      {},
      say("app.restore.parted", { what: named(subject) }),
      subject.kind !== "table" && ` ${say("app.restore.with-tables")}`,
    ),
    answer("phone", "file", file),
    answer("file", "phone", phone),
  );
  await dialog.closed;
  return chosen;
}

/**
 * @param {Record<(typeof OUTCOMES)[number], Subject[]>} report
 * @param {Record<string, any>} notes
 */
async function finish(report, notes) {
  // Sets of rules are notes, which the service passes on unread.
  for (const { game, name } of Object.values(notes["rule-sets"] ?? {}))
    if (!storedUnder(game, name)) report.added.push({ kind: "rules", name });
  const hasChanged = [report.added, report.updated, report.replaced].flat().length > 0;
  if (hasChanged) addNotes(notes);
  // Reading the notes waits for them to be stored.
  await allNotes();
  const parts = OUTCOMES.filter((outcome) => report[outcome].length).map((outcome) =>
    h("section", {}, h("h3", {}, say(`app.restore.${outcome}`)), lines(report[outcome])),
  );
  const dialog = openDialog(
    say(`app.restore.${hasChanged ? (report.damaged.length ? "partly" : "done") : "nothing"}`),
    parts.length ? parts : h("p", {}, say("app.restore.had-all")),
    h("button.button.primary", { onclick: () => dialog.close() }, say("app.restore.ok")),
  );
  await dialog.closed;
  if (hasChanged) location.reload();
}

/** @param {Subject[]} subjects */
function lines(subjects) {
  const count = subjects.filter(({ kind }) => kind === "table").length;
  const texts =
    count > TABLES_NAMED
      ? [...subjects.filter(({ kind }) => kind !== "table").map(named), say("app.restore.tables", { count })]
      : subjects.map(named);
  return texts.map((text) => h("p", {}, text));
}

// The whole phone in one file, out and in. app/phone/backup.py makes and reads it.

import { h } from "../base/dom.js";
import { recall, remember } from "../base/storage.js";
import { complain } from "../base/toast.js";
import { language, say } from "../base/words.js";
import { request } from "../link/link.js";
import { allNotes } from "./notes.js";
import { restore } from "./restore.js";
import { sendButtons } from "./sending.js";

export function backupButtons(redraw = () => {}) {
  /** @param {{ entries: { log: string, version: number }[] }} backup */
  const sent = ({ entries }) => {
    const ofClubs = entries.filter(({ log }) => log.startsWith("club/"));
    const clubs = Object.fromEntries(ofClubs.map(({ log, version }) => [log.replace("club/", ""), version]));
    remember("backup", { at: Date.now(), clubs });
    redraw();
  };
  const make = async () => request("/app/backup", { body: { notes: await allNotes() } });
  return sendButtons("app.backup", `dicecup-backup-${new Date().toLocaleDateString("sv")}`, make, sent);
}

/** @param {() => void} redraw */
export function backupPart(redraw) {
  const { at } = recall("backup", { at: 0 });
  const date = new Date(at).toLocaleDateString(language, { dateStyle: "medium" });
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onchange = ({ currentTarget: field }) => {
    const file = field.files?.[0];
    if (file) restore(file).catch(complain);
    field.value = "";
  };
  return h(
    "section.stack",
    {},
    h("h3", {}, say("app.backup.title")),
    h("p.muted", {}, say("app.backup.about")),
    h("p", { role: "status" }, h("b", {}, at ? say("app.backup.last", { date }) : say("app.backup.never"))),
    backupButtons(redraw),
    h("label.button.app-restore", {}, say("app.backup.restore"), h("input.unseen", { type: "file", onchange })),
  );
}

// The licences of all that the app is made of. In a dialog, as an app on the home screen has no way back from a file.

import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";
import { packsFor } from "./downloads.js";
import { unpack } from "./workers/unpack.js";

export async function open() {
  const dialog = openDialog(say("app.phone.licences"), h("p.muted", { role: "status" }, say("app.phone.fetching")));
  const texts = await fetchTexts().catch(() => undefined);
  dialog.show(
    texts
      ? h(".app-licences", { lang: "en" }, Object.entries(texts).map(licence))
      : h("p", { role: "alert" }, say("page.unreachable")),
  );
}

/** By what each is for. @returns {Promise<Record<string, string>>} */
async function fetchTexts() {
  const [pack] = await packsFor("licences");
  return JSON.parse(new TextDecoder().decode((await unpack(pack)).get("licences.json")));
}

/** @param {[string, string]} licence */
function licence([title, text]) {
  // They are wrapped for a wider screen.
  const paragraphs = text.trim().split(/\n\s*\n/);
  return h(
    "details",
    {},
    h("summary.row", {}, h("span.grow", {}, title), icon("down")),
    paragraphs.map((paragraph) => h("p.muted", {}, paragraph)),
  );
}

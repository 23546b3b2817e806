// Opens the screen that the address names: home, a table, or a table's large view.

import "./base/guard.js";
import { tableAddressed } from "./base/addresses.js";
import { h } from "./base/dom.js";
import { recallAll } from "./base/storage.js";
import { loadWords } from "./base/words.js";

const RETRY_MS = 3000;
const { code, large } = tableAddressed();

try {
  const [screen] = await Promise.all([
    code ? import("./table/screen.js") : import("./home/home.js"),
    loadWords("page", "games", "errors", "table"),
  ]);
  await screen.open({ code, large });
  if (!large && recallAll("queue.").length) (await import("./link/queue.js")).sendWaiting();
} catch (error) {
  // A bar's Wi-Fi drops files. With no words to say so, the cup shakes until a reload gets through.
  document.body.replaceChildren(h(".cup", { "data-state": "shaking" }));
  setInterval(() => fetch(location.pathname).then((page) => page.ok && location.reload()), RETRY_MS);
  throw error;
}

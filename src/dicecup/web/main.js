// Opens the screen that the address names.

import "./base/guard.js";
import { hasApp, pageAddressed, tableAddressed } from "./base/addresses.js";
import { h } from "./base/dom.js";
import { recallAll } from "./base/storage.js";
import { loadWords } from "./base/words.js";

const RETRY_MS = 3000;
const PAGES = { club: () => import("./club/main.js"), tournament: () => import("./tournament/main.js") };

export async function openScreen() {
  const [{ code, large }, { page }] = [tableAddressed(), pageAddressed()];
  try {
    const [screen] = await Promise.all([
      code ? import("./table/screen.js") : page ? PAGES[page]() : import("./home/home.js"),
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
}

// The app opens each screen itself.
if (!hasApp) {
  if (pageAddressed().page) addEventListener("hashchange", () => location.reload());
  openScreen();
}

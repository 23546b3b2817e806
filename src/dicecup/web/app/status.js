// Says how far the app is.

import { h, render } from "../base/dom.js";
import { language, percent, say } from "../base/words.js";
import { FOR_PLAYING } from "./downloads.js";
import { state } from "./state.js";

/** A quick start needs no word. */
const PATIENT_FOR_MS = 400;

/** Why no game can be played at all. */
export const trouble = () =>
  state.storage ? say(`app.storage.${state.storage}`) : state.python === "cannot-run" && say("app.status.cannot-run");

/** On the home screen the browser has no button for that. */
export const reloadButton = () =>
  state.storage === "lost" && h("button.button", { onclick: () => location.reload() }, say("app.storage.reload"));

/** The one thing most worth knowing about the app. */
export function status() {
  const { python, progress, unkept, missing, hasUpdate } = state;
  if (trouble()) return { text: trouble() };
  if (python === "loading" || python === "no-signal") {
    const text = say(`app.status.${python}`, { percent: percent(progress) });
    return { text, progress: h("progress", { value: progress, "aria-hidden": true }) };
  }
  if (unkept) return { text: say(`app.status.${unkept}`) };
  if (!missing || (missing.length && python === "starting")) return { text: say("app.status.starting") };
  if (!missing.length) return { text: say(hasUpdate ? "app.status.update" : "app.status.ready") };
  const names = new Set(missing.map(({ purpose }) => (FOR_PLAYING.includes(purpose) ? "game" : purpose)));
  const megabytes = Math.max(0.1, missing.reduce((sum, { size }) => sum + size, 0) / 1e6);
  return {
    text: say(names.has("game") ? "app.status.missing" : "app.status.playable", {
      parts: [...names].map((name) => say(`app.part.${name}`)),
      megabytes: megabytes.toLocaleString(language, { maximumFractionDigits: 1 }),
    }),
  };
}

/** Whoever has asked for something before Python runs is shown how far it is, on any screen. */
const waiting = h("p.toast.app-waiting", { role: "status" });

function drawWaiting() {
  if (!state.awaited || (state.python === "running" && !trouble())) return waiting.remove();
  const { text, progress } = state.python === "starting" && !trouble() ? {} : status();
  // A table says this much by itself.
  if (!text && document.querySelector(".table-screen")) return waiting.remove();
  render(waiting, text || say("app.status.starting"), progress, reloadButton());
  const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (waiting.parentNode !== front) front.append(waiting);
}

export function showWaiting() {
  if (waiting.isConnected) drawWaiting();
  else if (state.awaited && (state.python !== "running" || trouble())) setTimeout(drawWaiting, PATIENT_FOR_MS);
}

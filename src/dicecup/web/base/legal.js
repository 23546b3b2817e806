// The link to the host's legal notice.

import { request } from "../link/http.js";
import { hasServer, homeAddress } from "./addresses.js";
import { h } from "./dom.js";
import { say } from "./words.js";

let isAsked = false;

/** No screen waits to hear whether there is a notice: the link is always drawn, and a style hides it until then. */
export function legalLink() {
  if (!hasServer) return null;
  if (!isAsked) ask();
  return h("a.legal-link", { href: `${homeAddress}legal`, target: "_blank" }, say("page.legal"));
}

async function ask() {
  isAsked = true;
  const server = await request("/api/server").catch(() => null);
  isAsked = Boolean(server);
  document.documentElement.classList.toggle("has-notice", Boolean(server?.legal));
}

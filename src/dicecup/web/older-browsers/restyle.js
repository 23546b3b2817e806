// Fetched only by a browser that lacks some of the page's CSS. It rewrites each stylesheet as that arrives, then
// measures and matches in the browser's stead. The Content-Security-Policy allows no new sheet, but it allows new rules.

import { containers, queries, RESET, relations, rewrite } from "./rewrite.js";

const RETRY_MS = 3000;
const baseSheet = /** @type {CSSStyleSheet} */ (document.styleSheets[0]);
const resizes = new ResizeObserver(() => refresh());
/** @type {WeakSet<Element>} */
const observed = new WeakSet();
/** @type {WeakSet<CSSStyleSheet>} */
const restyled = new WeakSet();
/** @type {Map<string, CSSStyleDeclaration>} */
const units = new Map();
/** @type {{ rule: CSSMediaRule, query: string }[]} */
const conditionals = [];

/** @param {CSSStyleSheet} sheet */
async function restyle(sheet) {
  const imports = [...sheet.cssRules].filter((rule) => rule instanceof CSSImportRule);
  // It is taken up again when its imports have loaded.
  if (imports.some(({ styleSheet }) => !styleSheet)) return;
  restyled.add(sheet);
  const rules = rewrite(await fetchText(/** @type {string} */ (sheet.href)));
  while (sheet.cssRules.length > imports.length) sheet.deleteRule(imports.length);
  for (const text of sheet === baseSheet ? [RESET, ...rules] : rules) {
    const rule = append(sheet, text);
    const nth = text.match(/^@media \(--container-(\d+)\)/)?.[1];
    if (nth && rule instanceof CSSMediaRule) conditionals.push({ rule, query: queries[Number(nth)] });
  }
  refresh();
  await Promise.all(imports.map(({ styleSheet }) => styleSheet && restyle(styleSheet)));
}

/**
 * @param {string} url
 * @returns {Promise<string>}
 */
async function fetchText(url) {
  try {
    const response = await fetch(url, { cache: "force-cache" });
    if (response.ok) return await response.text();
  } catch {
    // A bar's Wi-Fi drops files.
  }
  await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  return fetchText(url);
}

/**
 * @param {CSSStyleSheet} sheet
 * @param {string} text
 */
function append(sheet, text) {
  try {
    return sheet.cssRules[sheet.insertRule(text, sheet.cssRules.length)];
  } catch {
    // As in any stylesheet, a rule that the browser cannot read is skipped.
    return undefined;
  }
}

function refresh() {
  relations.forEach(({ subject, relative }, nth) => {
    for (const each of document.querySelectorAll(subject)) each.toggleAttribute(`data-has-${nth}`, has(each, relative));
  });
  for (const selector of containers) measure(selector);
  for (const { rule, query } of conditionals) {
    const selectors = [...rule.cssRules].map((inner) => /** @type {CSSStyleRule} */ (inner).selectorText);
    const container = document.querySelector(selectors.join())?.parentElement?.closest([...containers].join());
    const media = container && holds(query, container) ? "all" : "not all";
    if (rule.media.mediaText !== media) rule.media.mediaText = media;
  }
  changes.takeRecords();
}

/**
 * @param {Element} element
 * @param {string} relative
 */
function has(element, relative) {
  if (!relative.startsWith("~")) return Boolean(element.querySelector(`:scope ${relative}`));
  const siblings = [...(element.parentElement?.children ?? [])];
  return siblings.slice(siblings.indexOf(element) + 1).some((sibling) => sibling.matches(relative.slice(1)));
}

/** All that one selector finds are taken to be of one size, as the seats are. @param {string} selector */
function measure(selector) {
  const container = document.querySelector(selector);
  if (!container) return;
  if (!observed.has(container)) resizes.observe(container);
  observed.add(container);
  const style = units.get(selector) ?? /** @type {CSSStyleRule} */ (append(baseSheet, `${selector} {}`)).style;
  units.set(selector, style);
  const { width, height } = sizeOf(container);
  for (const [unit, size] of Object.entries({ cqw: width, cqh: height, cqmin: Math.min(width, height) })) {
    style.setProperty(`--${unit}`, `${size / 100}px`);
  }
}

/** @param {Element} container */
function sizeOf(container) {
  const { paddingLeft, paddingRight, paddingTop, paddingBottom } = getComputedStyle(container);
  const width = container.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
  const height = container.clientHeight - Number.parseFloat(paddingTop) - Number.parseFloat(paddingBottom);
  return { width, height, "aspect-ratio": width / height };
}

/**
 * @param {string} query one comparison, such as `(height < 23rem)`
 * @param {Element} container
 */
function holds(query, container) {
  const [, feature, sign, number, rem] = query.match(/([\w-]+) ([<>])=? ([\d.]+)(rem)?/) ?? [];
  const size = /** @type {Record<string, number>} */ (sizeOf(container))[feature];
  const limit = Number(number) * (rem ? Number.parseFloat(getComputedStyle(document.documentElement).fontSize) : 1);
  return sign === "<" ? size < limit : size > limit;
}

const changes = new MutationObserver(refresh);
changes.observe(document.body, { subtree: true, childList: true, attributes: true });
addEventListener("focusin", refresh);
addEventListener("focusout", refresh);
// The base sheet comes first, as it is given the containers' sizes.
await restyle(baseSheet);
const restyleAll = () => [...document.styleSheets].filter((sheet) => !restyled.has(sheet)).forEach(restyle);
document.addEventListener("load", restyleAll, { capture: true });
restyleAll();

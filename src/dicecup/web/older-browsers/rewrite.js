// Says the page's CSS in the terms of 2021. What depends on the elements is left as a hook for restyle.js.

const TRANSFORMS = ["translate", "rotate", "scale"];
const COMPOSED = "var(--translate, scale(1)) var(--rotate, scale(1)) var(--scale, scale(1))";

/** Unlike a transform, a custom property is inherited. */
export const RESET = `*, ::before, ::after { ${TRANSFORMS.map((name) => `--${name}: initial;`).join(" ")} }`;

/** The selectors of the containers, which want --cqw, --cqh and --cqmin. @type {Set<string>} */
export const containers = new Set();
/** The nth `@container` is now `@media (--container-n)`. @type {string[]} */
export const queries = [];
/** The nth `:has()` is now `[data-has-n]`. @type {{ subject: string, relative: string }[]} */
export const relations = [];

/** A stylesheet's top-level rules, rewritten. @param {string} css */
export function rewrite(css) {
  return split(css.replace(/\/\*.*?\*\/|@import[^;]*;/gs, "")).map((rule) =>
    [containerUnits, hasSelectors, prefixes, transforms].reduce((text, step) => step(text), rule),
  );
}

/** @param {string} css */
function split(css) {
  const rules = [];
  let [start, depth] = [0, 0];
  for (const { 0: brace, index } of css.matchAll(/[{}]/g)) {
    depth += brace === "{" ? 1 : -1;
    if (depth) continue;
    rules.push(css.slice(start, index + 1).trim());
    start = index + 1;
  }
  return rules;
}

/** @param {string} rule */
function containerUnits(rule) {
  if (CSS.supports("width: 1cqw")) return rule;
  for (const [, selector] of rule.matchAll(/([^{}]+)\{[^{}]*container-type/g)) containers.add(selector.trim());
  return rule
    .replaceAll("container-type: size", "contain: size layout style")
    .replace(/(-?[\d.]+)(cqw|cqh|cqmin)\b/g, "calc($1 * var(--$2))")
    .replace(/@container ([^{]+)/g, (_, query) => `@media (--container-${queries.push(query) - 1})`);
}

/** @param {string} rule */
function hasSelectors(rule) {
  if (CSS.supports("selector(:has(a))")) return rule;
  return rule.replace(
    /([\w.-]+):has\(((?:[^()]|\([^()]*\))*)\)/g,
    (_, subject, relative) => `${subject}[data-has-${relations.push({ subject, relative }) - 1}]`,
  );
}

/** @param {string} rule */
function prefixes(rule) {
  const masked = rule.replace(/(?:^|\s)mask:([^;]+);/g, "-webkit-mask:$1; mask:$1;");
  return CSS.supports("height: 1dvh") ? masked : masked.replace(/(\d)dvh\b/g, "$1vh");
}

/** Keyframes are left, as a custom property would jump where it should glide. @param {string} rule */
function transforms(rule) {
  if (CSS.supports("translate: 0") || rule.startsWith("@keyframes")) return rule;
  return rule.replace(/\s(translate|rotate|scale):([^;]+);/g, (_, name, value) => {
    const call = value.trim() === "none" ? "initial" : `${name}(${withCommas(value.trim())})`;
    return `--${name}: ${call}; transform: ${COMPOSED};`;
  });
}

/** `calc(1px + 2px) 0` as a function takes it. @param {string} value */
function withCommas(value) {
  let depth = 0;
  return value.replace(/[()]|\s+/g, (token) => {
    depth += Number(token === "(") - Number(token === ")");
    return depth || token === ")" ? token : ", ";
  });
}

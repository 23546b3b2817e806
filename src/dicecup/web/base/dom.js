// Builds elements and updates them in place. Text only ever becomes text nodes, so a name cannot become markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child */
/** @typedef {Record<string, any>} Props */

/** @type {WeakMap<Element, Props>} */
const handlers = new WeakMap();
/** The controls whose handler's promise is pending, each with its own `aria-disabled`. @type {WeakMap<Element, string | null>} */
const atWork = new WeakMap();

/** @param {Element} control */
export const isAtWork = (control) => atWork.has(control);

/**
 * An element: `h("button.primary", { onclick, disabled }, "Roll")`.
 * `class` may be a list with gaps, `style` is a map of CSS properties, and `key` is an identity for `render`.
 * If `onclick` or `onsubmit` returns a promise, the button takes no tap until that settles, and a failure is shown.
 * @param {string} selector a tag and its classes
 * @param {Props} [props]
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag || "div"), classes, props, children);
}

/**
 * The same for SVG.
 * @param {string} selector
 * @param {Props} [props]
 * @param {...Child} children
 * @returns {SVGElement}
 */
export function svg(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, props, children);
}

/**
 * Makes the parent's children look like these, keeping the elements that are there, and with them focus, scroll
 * position, typed text and running animations. So a handler should reach its element through its event.
 * @param {Element} parent
 * @param {...Child} children
 */
export function render(parent, ...children) {
  /** @type {Node[]} */
  const spare = [...parent.childNodes];
  const wanted = nodes(children).map((node) => {
    const at = spare.findIndex((old) => identity(old) === identity(node));
    return at < 0 ? node : update(spare.splice(at, 1)[0], node);
  });
  for (const node of spare) parent.removeChild(node);
  wanted.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();

/**
 * Loads a stylesheet once: `await loadStyle(new URL("tab.css", import.meta.url))`.
 * @param {URL} url
 */
export function loadStyle(url) {
  // The app sets a screen's styles aside when it is left.
  for (const link of document.querySelectorAll("link")) if (link.href === url.href) link.media = "";
  const loading =
    styles.get(url.href) ??
    new Promise((onload, reject) => {
      const onerror = () => {
        styles.delete(url.href);
        reject(new TypeError(`could not load ${url}`));
      };
      document.head.append(h("link", { rel: "stylesheet", href: url.href, onload, onerror }));
    });
  styles.set(url.href, loading);
  return loading;
}

/** The app shows one screen after another in the same page. @param {() => unknown} end */
export const whenLeft = (end) => addEventListener("left", end, { once: true });

/**
 * For as long as this screen is on show.
 * @param {string} type
 * @param {(event: any) => unknown} listener
 */
export function listen(type, listener) {
  addEventListener(type, listener, true);
  whenLeft(() => removeEventListener(type, listener, true));
}

/** @type {(milliseconds: number, work: () => unknown) => void} */
export function every(milliseconds, work) {
  const timer = setInterval(work, milliseconds);
  whenLeft(() => clearInterval(timer));
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {string[]} classes
 * @param {Props} props
 * @param {Child[]} children
 */
function fill(element, classes, { class: more = [], style = {}, key, ...attributes }, children) {
  const className = [classes, more].flat().filter(Boolean).join(" ");
  if (className) element.setAttribute("class", className);
  if (key !== undefined) element.dataset.key = key;
  // The Content-Security-Policy forbids the style attribute, but not the object behind it.
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  /** @type {Props} */
  const own = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value && (name === "onclick" || name === "onsubmit")) own[name] = attended(value);
    else if (name.startsWith("on")) own[name] = value || null;
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value !== undefined && value !== null) element.setAttribute(name, value);
  }
  handlers.set(Object.assign(element, own), own);
  element.append(...nodes(children));
  return element;
}

/** @param {(event: SubmitEvent) => unknown} handler */
const attended = (handler) => async (/** @type {SubmitEvent} */ event) => {
  const control = event.submitter ?? /** @type {Element} */ (event.currentTarget);
  const work = handler(event);
  if (!(work instanceof Promise)) return;
  holdBack(control, control);
  await work.catch((detail) => dispatchEvent(new CustomEvent("work-failed", { detail })));
  const own = atWork.get(control);
  if (own) control.setAttribute("aria-disabled", own);
  else control.removeAttribute("aria-disabled");
  atWork.delete(control);
};

/**
 * @param {Element} control
 * @param {Element} drawn the control as its screen last drew it
 */
function holdBack(control, drawn) {
  atWork.set(control, drawn.getAttribute("aria-disabled"));
  drawn.setAttribute("aria-disabled", "true");
}

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat(3)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.classList[0]} ${node.getAttribute("data-key")}`;
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  if (old === fresh) return old;
  if (old instanceof Element) updateElement(/** @type {HTMLElement} */ (old), /** @type {HTMLElement} */ (fresh));
  else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  return old;
}

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} fresh
 */
function updateElement(old, fresh) {
  if (atWork.has(old)) holdBack(old, fresh);
  // A browser stops showing a field's attribute once it has been typed in. Only what is not drawn yet is kept here.
  const isAsDrawn = old instanceof HTMLInputElement && old.value === old.defaultValue;
  for (const name of old.getAttributeNames()) {
    // Whether a <details> is open is the reader's business.
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else old.setAttribute(name, value);
  }
  if (old instanceof HTMLInputElement) old.checked = fresh.hasAttribute("checked");
  if (isAsDrawn && old.value !== old.defaultValue) old.value = old.defaultValue;
  const own = handlers.get(fresh) ?? {};
  for (const name of Object.keys(handlers.get(old) ?? {})) Object.assign(old, { [name]: null });
  handlers.set(Object.assign(old, own), own);
  render(old, [...fresh.childNodes]);
}

// No module, and in plain syntax, so that a browser which cannot run the page can still say so.

const beside = (/** @type {string} */ file) =>
  /** @type {HTMLScriptElement} */ (document.currentScript).src.replace("detect.js", file);

if (!Object.hasOwn || !window.HTMLDialogElement) location.replace(beside("too-old.html"));
else if (!CSS.supports("(width: 1cqw) and (height: 1dvh) and (mask-image: none) and selector(:has(a))")) {
  const fallback = document.createElement("script");
  fallback.type = "module";
  fallback.src = beside("restyle.js");
  document.head.appendChild(fallback);
}

// The page's side of the sweep: which controls are in front, and which of them a click gets through to.

const CONTROLS = "button, a[href], summary, label:has([type=radio], [type=checkbox])";
const ALIKE = ".key, .thrown, .tile-name, .game-mat, .seat, .rules-line, .code-chip, [aria-label=Licences] .row";
const GAMES_CODES_AND_NUMBERS = /Bar Dice|Schock|Ship, Captain, Crew|Threes|\b[A-Z\d]{6}\b|\d+/g;
const firstText = (control) => document.createTreeWalker(control, NodeFilter.SHOW_TEXT).nextNode()?.data;
const front = () => [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;

let reached = [];
const names = new Set();

window.print = () => {};
navigation.addEventListener("navigate", (event) => {
  if (!event.destination.sameDocument && !event.downloadRequest) event.preventDefault();
});
// The guard listens at the window, so this hears what it lets through.
document.addEventListener("click", ({ target, isTrusted }) => isTrusted && reached.push(target), { capture: true });
document.addEventListener("click", (event) => event.target.closest("a[target]") && event.preventDefault());

function withoutNames(text) {
  for (const name of document.querySelectorAll("bdi")) if (name.textContent) names.add(name.textContent);
  const plain = text.replace(GAMES_CODES_AND_NUMBERS, "#");
  return [...names].reduce((rest, name) => rest.replaceAll(name, "#"), plain).replace(/#[#, ]*#/g, "#");
}

/** Controls that differ only in a name or a number are one kind, and so are the options of a dialog's choice. */
function kindOf(control) {
  const words = control.getAttribute("aria-label") ?? firstText(control);
  const group = control.closest("dialog [role=radiogroup]");
  const choice = group && (group.closest("section.tight") ? "a house rule" : group.getAttribute("aria-label"));
  const kind = choice ?? (control.matches(ALIKE) ? "" : words);
  const title = front().getAttribute("aria-label") ?? "";
  // Other dialogs are the same on whichever screen they open.
  const screen = ["", "Menu", "#"].includes(withoutNames(title)) ? location.pathname.split("/")[1] : "";
  return withoutNames(`${screen} > ${title} > ${control.classList[0]} ${kind}`);
}

/** A test can narrow them down with the selector `swept`. */
const controls = () =>
  [...front().querySelectorAll(CONTROLS)].filter((control) => control.matches(window.swept ?? "*")).filter(
    (control) => control.checkVisibility() && !control.matches(":disabled, [aria-disabled=true], dialog :has(:checked)"),
  );

window.thumb = {
  /** Waits until what a tap began is done, and gives the kinds of control that are then in front. */
  async look() {
    await settled();
    return [...new Set(controls().map(kindOf))];
  },

  /** Where to tap one of this kind. A form gets something to send. */
  aim(kind) {
    const control = controls().find((each) => kindOf(each) === kind);
    if (!control) return null;
    for (const field of control.form?.querySelectorAll("input.field") ?? []) field.value ||= "7";
    control.scrollIntoView({ block: "center", inline: "center" });
    const { x, y, width, height } = control.getBoundingClientRect();
    reached = [];
    return { x: x + width / 2, y: y + height / 2, repeats: control.matches("[data-repeats]") };
  },

  /** What the latest click got through to, if anything. */
  reached: () => reached.splice(0)[0]?.outerHTML.slice(0, 200),
  closeDialogs() {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  },
};

// Bringing in the club's old sheet: choose the file, see how it is read and what it would add, and say yes.

import { openDialog } from "../../base/dialog.js";
import { h, loadStyle } from "../../base/dom.js";
import { complain, toast } from "../../base/toast.js";
import { explain, loadWords, say } from "../../base/words.js";
import { Refusal } from "../../link/link.js";
import { checkSize, patienceFor } from "../transfer.js";
import { grid, scrollToDoubts } from "./grid.js";
import { proposalForm } from "./proposal.js";
import { questions } from "./questions.js";
import { afterwards, example, leftOut, summary } from "./summary.js";

/** @import { Preview, SheetProposal } from "../../api.js" */
/** @import { Club } from "../club.js" */
/** @import { Choices, Doubt } from "./answers.js" */

/** @param {Club} club */
export async function openImport(club) {
  try {
    await Promise.all([loadWords("sheets"), loadStyle(new URL("import.css", import.meta.url))]);
  } catch (error) {
    return complain(error);
  }
  new Import(club).begin();
}

/**
 * @param {Choices} choices
 * @param {Choices} more
 * @returns {Choices}
 */
function joined(choices, more) {
  const maps = /** @type {const} */ (["columns", "marks", "people"]).filter((key) => more[key]);
  return { ...choices, ...more, ...Object.fromEntries(maps.map((key) => [key, { ...choices[key], ...more[key] }])) };
}

class Import {
  /** @param {Club} club */
  constructor(club) {
    this.club = club;
    this.dialog = openDialog(say("club.import.title"));
    this.file = new File([], "");
    /** @type {Choices} */
    this.choices = {};
    /** @type {Preview | null} */
    this.preview = null;
    /** @type {SheetProposal | null} */
    this.proposal = null;
    /** @type {any} */
    this.error = null;
    this.isReading = false;
    this.latestReading = 0;
  }

  begin() {
    const more = h("p.muted", {}, say("import.more"));
    this.dialog.show(h("p", {}, say("import.about")), example(), more, this.chooser("choose"));
  }

  /** @param {File} file */
  open(file) {
    Object.assign(this, { file, choices: {}, preview: null, proposal: null, error: null });
    this.dialog.show(h("p.working", { role: "status" }, say("import.reading")));
    return this.read();
  }

  /** What is on show stays while the file is read again, so that the thumb keeps its place. @param {Choices} more */
  choose(more) {
    this.choices = joined(this.choices, more);
    this.isReading = true;
    this.draw();
    return this.read();
  }

  get query() {
    return new URLSearchParams({ choices: JSON.stringify(this.choices), file: this.file.name.slice(0, 200) });
  }

  async read() {
    const turn = ++this.latestReading;
    const outcome = await this.ask().then(
      (preview) => ({ preview, proposal: preview.proposal, error: null }),
      (error) => ({ preview: null, proposal: error.facts?.proposal ?? this.proposal, error }),
    );
    if (turn !== this.latestReading) return;
    const isFirst = !this.proposal && !this.preview;
    Object.assign(this, outcome, { isReading: false });
    this.draw();
    if (isFirst) scrollToDoubts(this.dialog.body);
    // An answered question goes, and takes the focus with it.
    if (!this.dialog.body.contains(document.activeElement)) this.dialog.body.focus({ preventScroll: true });
  }

  /** @returns {Promise<Preview>} */
  async ask() {
    await checkSize(this.file);
    return this.club.ask(`/import/preview?${this.query}`, { body: this.file, patience: patienceFor(this.file) });
  }

  async store() {
    const promised = this.preview;
    /** @type {Preview} */
    const done = await this.club.change(`/import?${this.query}`, this.file, { patience: patienceFor(this.file) });
    this.dialog.close();
    const key = done.games ? "done" : done.bookings ? "done-bookings" : "done-other";
    // Sent again after a lost answer, it finds its own games there.
    const isAgain = promised?.changes && !done.changes;
    toast(say(`import.preview.${isAgain ? "nothing" : key}`, { count: done.games || done.bookings }));
  }

  draw() {
    const { proposal, error, dialog } = this;
    /** @type {Doubt[]} */
    const doubts = error?.facts?.problems ?? [];
    /** @type {Preview | null} */
    const preview = this.preview ?? error?.facts?.preview;
    const choose = (/** @type {Choices} */ more) => this.choose(more);
    const form = proposal && { proposal, said: this.choices, choices: joined(proposal.choices, this.choices), choose };
    const { people, currency } = this.club.overview;
    const names = people.map(({ name }) => name);
    dialog.show(
      form && proposal.excerpts.map((excerpt) => grid(excerpt, doubts, form)),
      h(
        ".reading",
        { "aria-busy": this.isReading },
        form && doubts.length > 0 ? questions(doubts, error.facts.rows_in_doubt, form) : error && this.trouble(),
        this.preview && summary(this.preview),
        preview && afterwards(preview, currency),
        this.preview && leftOut(this.preview),
      ),
      form && proposalForm(form, preview, names),
      this.chooser("another"),
      (doubts.length > 0 || this.preview?.changes) && h(".dialog-foot", {}, this.yes(doubts.length)),
    );
    // A select that has been touched no longer follows its options' attributes.
    for (const select of dialog.body.querySelectorAll("select")) select.value = select.dataset.value ?? "";
  }

  /** While questions are `open`, it leads to the first. @param {number} open */
  yes(open) {
    const count = this.preview?.games;
    if (open) {
      const onclick = () => this.dialog.body.querySelector(".doubt")?.scrollIntoView();
      return h("button.button", { onclick, "aria-live": "polite" }, say("import.open", { count: open }));
    }
    const label = count ? say("import.take", { count }) : say("import.take-all");
    return h("button.button.primary", { key: "take", onclick: () => this.store(), disabled: this.isReading }, label);
  }

  trouble() {
    const { error } = this;
    const isFinal = error instanceof Refusal && error.status !== 429 && (error.status ?? 0) < 500;
    const again = h("button.button", { onclick: () => this.choose({}) }, say("import.again"));
    return [
      isFinal && h("h3", {}, say("import.refused")),
      h("p", { role: "alert" }, explain(error)),
      !isFinal && again,
    ];
  }

  /** @param {"choose" | "another"} words */
  chooser(words) {
    const onchange = (/** @type {Event} */ event) => {
      const [file] = /** @type {HTMLInputElement} */ (event.currentTarget).files ?? [];
      if (file) this.open(file);
    };
    const kind = this.proposal || this.preview?.changes ? "" : "primary";
    return h("label.button.file", { class: kind }, say(`import.${words}`), h("input", { type: "file", onchange }));
  }
}

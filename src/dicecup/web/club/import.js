// Bringing in the club's old sheet: choose the file, see how it is read and what it would add, and say yes.

import { openDialog } from "../base/dialog.js";
import { h, loadStyle } from "../base/dom.js";
import { complain, toast } from "../base/toast.js";
import { explain, loadWords, say } from "../base/words.js";
import { Refusal } from "../link/link.js";
import { proposalForm } from "./import/proposal.js";
import { refusal } from "./import/questions.js";
import { example, leftOut, summary } from "./import/summary.js";
import { checkSize, patienceFor } from "./transfer.js";
import { once } from "./widgets.js";

/** @import { Preview, SheetProposal } from "../api.js" */
/** @import { Club } from "./club.js" */
/** @import { Choices } from "./import/proposal.js" */

/** @param {Club} club */
export async function openImport(club) {
  try {
    await Promise.all([loadWords("sheets"), loadStyle(new URL("import/import.css", import.meta.url))]);
  } catch (error) {
    return complain(error);
  }
  new Import(club).begin();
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
    /** @type {unknown} */
    this.error = null;
    this.isReading = false;
    this.latestReading = 0;
    this.take = once(() => this.store());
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
    this.choices = { ...this.choices, ...more };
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
    const isNews = !this.preview || !outcome.preview;
    Object.assign(this, outcome, { isReading: false });
    this.draw();
    if (isNews) {
      this.dialog.body.focus();
      this.dialog.body.scrollTop = 0;
    }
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
    const { preview, proposal, choices, dialog } = this;
    const choose = (/** @type {Choices} */ more) => this.choose(more);
    const people = this.club.overview.people.map(({ name }) => name);
    const label = preview?.games ? say("import.take", { count: preview.games }) : say("import.take-all");
    const yes = h("button.button.primary", { onclick: this.take, disabled: this.isReading }, label);
    dialog.show(
      h(".reading", { "aria-busy": this.isReading }, preview ? [summary(preview), leftOut(preview)] : this.trouble()),
      proposal && proposalForm({ proposal, preview, choices, people, choose }),
      preview?.changes ? h(".dialog-foot", {}, yes) : this.chooser("another"),
    );
    // A select that has been touched no longer follows its options' attributes.
    for (const select of dialog.body.querySelectorAll("select")) select.value = select.dataset.value ?? "";
  }

  trouble() {
    const { error, proposal, choices } = this;
    if (error instanceof Refusal && error.status !== 429 && (error.status ?? 0) < 500) {
      return refusal(error, proposal, choices, (more) => this.choose(more));
    }
    const again = h("button.button", { onclick: () => this.choose({}) }, say("import.again"));
    return [h("p", { role: "alert" }, explain(error)), again];
  }

  /** @param {"choose" | "another"} words */
  chooser(words) {
    const onchange = (/** @type {Event} */ event) => {
      const [file] = /** @type {HTMLInputElement} */ (event.currentTarget).files ?? [];
      if (file) this.open(file);
    };
    const kind = this.proposal?.columns.length ? "" : "primary";
    return h("label.button.file", { class: kind }, say(`import.${words}`), h("input", { type: "file", onchange }));
  }
}

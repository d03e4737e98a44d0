// One question's answer: what is typed, what the server holds, and what another window has saved.

import { keep, recall } from "./keeping.js";
import { tell } from "./network.js";
import { addSigns, showReading } from "./typing.js";

export class Field {
  /** `seen` is what the server holds, followed by anything that it may hold instead. */
  constructor(card, seen, sheetCode, words) {
    this.label = card.dataset.question;
    this.inputs = [...card.querySelectorAll("input, textarea")];
    this.isPicked = ["radio", "checkbox"].includes(this.inputs[0].type);
    this.line = card.querySelector(".reading");
    this.rival = card.querySelector(".rival");
    this.concern = document.getElementById(`concern-${this.label}`);
    this.words = words;
    this.storageKey = `${sheetCode}/${this.label}`;
    this.seen = seen;
    /** The text, as typed, that the server is known to hold. */
    this.saved = seen.length === 1 ? seen[0] : null;
    /** The server's text, while the student has yet to choose between it and their own. */
    this.theirs = this.rival.hidden ? null : seen[0];
    this.rival.querySelector(".buttons").hidden = false;
    if (this.line) addSigns(this.inputs[0], this.line);
    this.recover();
  }

  get text() {
    const inputs = this.isPicked ? this.inputs.filter((input) => input.checked) : this.inputs;
    return inputs.map((input) => input.value).join(", ").trim();
  }

  set text(text) {
    for (const input of this.inputs) {
      if (this.isPicked) input.checked = text.split(", ").includes(input.value);
      else input.value = text;
    }
  }

  get isDisputed() {
    return this.theirs !== null;
  }

  get isUnsaved() {
    return this.text !== this.saved;
  }

  get isUnread() {
    return this.concern.querySelector("span").textContent === this.words.unchecked;
  }

  /** From here until the reply, the server may or may not hold this text. */
  send() {
    const text = this.text, seen = [...this.seen];
    if (!seen.includes(text)) this.seen.push(text);
    this.saved = null;
    this.stash();
    return { text, seen };
  }

  agree(held, typed = held) {
    [this.seen, this.saved, this.theirs] = [[held], typed, null];
    this.rival.hidden = true;
    this.stash();
  }

  dispute(theirs) {
    this.theirs = theirs;
    tell(this.rival.querySelector("q"), theirs || this.words.blank);
    this.rival.hidden = false;
  }

  choose(whose) {
    if (whose === "theirs") this.text = this.theirs;
    this.agree(this.theirs);
    this.inputs[0].focus();
  }

  show(reading) {
    if (this.line) showReading(this.line, reading);
    this.concern.hidden = !reading.concern;
    tell(this.concern.querySelector("span"), reading.concern);
  }

  /** What the server lacks stays in the browser too, in case the page is closed. */
  stash() {
    const { text, seen } = this;
    keep(this.storageKey, this.isUnsaved && { text, seen });
  }

  recover() {
    const stashed = recall(this.storageKey);
    if (stashed && stashed.text !== this.text) {
      [this.text, this.seen, this.saved] = [stashed.text, stashed.seen, null];
    }
    this.stash();
  }
}

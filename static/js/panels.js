// The keys at the table, one panel at a time: bids, then books, with the rare things aside.

import { settle } from "./card.js";
import { Keys } from "./keys.js";

export class Panels {
  /** The rows tapped on this phone, for this hand. @type {Set<string>} */
  #tapped = new Set();
  /** The bids were all in before the latest tap. */
  #wereIn = false;
  #changing = false;
  #before = "bids";

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.root = form.querySelector(".keys");
    this.keys = Keys.of(this.root);
    this.root.querySelector('[data-panel="extras"]').open = true;
    this.root.addEventListener("click", ({ target }) => {
      const go = target.closest("[data-go]")?.dataset.go;
      if (go === "bids") this.#changing = true;
      if (go) this.show(go === "back" ? this.#before : go);
      else if (target.matches("[data-bidder] input")) this.#bidTapped(target);
      this.refresh();
    });
    this.root.addEventListener("keydown", (event) => this.#keyPressed(event));
  }

  get showing() {
    return this.root.dataset.showing;
  }

  /** Clean keys for a hand. @param {Position} position */
  begin(position) {
    this.#tapped.clear();
    this.#changing = false;
    this.update({ ...position, whole: true });
    this.show(this.keys.bidsAreIn ? "books" : "bids", true);
  }

  /**
   * @typedef {object} Position
   * @property {Record<string, unknown>} values
   * @property {number} dealer
   * @property {boolean} bidsItself
   * @property {(string | null)[]} notBlind
   * @property {boolean} [whole] sets the books too, which the server never holds
   * @param {Position} position
   */
  update({ values, dealer, bidsItself, notBlind, whole }) {
    for (const input of this.form.querySelectorAll("input:not([type=hidden]), textarea")) {
      if (!whole && /^(split|books)/.test(input.name)) continue;
      const value = String({ ...values, dealer }[input.name] ?? "");
      if (input.name === "last") input.checked = Boolean(value);
      else if (input.matches("[type=radio], [type=checkbox]")) input.checked = input.value === value;
      else if (whole || input !== document.activeElement) input.value = value;
    }
    this.root.toggleAttribute("data-bids-itself", bidsItself);
    this.keys.notBlind = notBlind;
    this.keys.refresh();
    this.#order(dealer);
    this.refresh();
  }

  /** @param {string} name @param {boolean} [anew] */
  show(name, anew) {
    if (name === this.showing && !anew) return;
    const byKeyboard = this.root.querySelector(":focus-visible");
    if (name === "extras") this.#before = this.showing;
    this.root.dataset.showing = name;
    for (const panel of this.root.querySelectorAll("[data-panel]")) {
      panel.hidden = panel.dataset.panel !== name;
    }
    settle(this.root);
    this.refresh();
    if (byKeyboard) this.#focus(this.root.querySelector(`[data-panel="${name}"] fieldset`));
    this.form.dispatchEvent(new Event("panel"));
  }

  refresh() {
    const { keys, showing } = this;
    this.#wereIn = keys.bidsAreIn;
    const shown = {
      bids: showing === "books" && !keys.bidsItself,
      books: showing === "bids" && keys.bidsAreIn,
      extras: showing !== "extras",
      back: showing === "extras",
    };
    for (const button of this.root.querySelectorAll("[data-go]")) {
      button.hidden = !shown[button.dataset.go];
    }
    this.root.querySelector("[data-summary]").textContent = this.bidWords;
    this.root.querySelector("[data-score]").disabled = !(keys.bidsAreIn && keys.booksAreIn);
  }

  get bidWords() {
    const side = (n) => [`bid${n}`, `bid${n + 2}`, `team${n}`].map(this.keys.get).filter(Boolean);
    return [0, 1].map((n) => side(n).join("+").replaceAll("_", " ")).join(" · ");
  }

  /** @param {HTMLInputElement} input */
  #bidTapped(input) {
    const rows = [...this.root.querySelectorAll("[data-bidder]")];
    const row = input.closest("[data-bidder]");
    if (this.keys.arrowing) return;
    this.#tapped.add(row.dataset.bidder);
    // Where another phone filled the bids in, this one may still be going through them.
    const finished = !this.#wereIn || this.#changing || this.#tapped.size === rows.length;
    const mayBeMore = this.#wereIn && input.type === "checkbox";
    if (this.keys.bidsAreIn && finished && !mayBeMore) this.show("books");
    else if (input.matches(":focus-visible")) this.#focus(rows[rows.indexOf(row) + 1]);
  }

  /** Enter picks the focused key, and a digit or N picks that key in the row. */
  #keyPressed(/** @type {KeyboardEvent} */ event) {
    const { key, target } = event;
    if (!target.matches("[type=radio], [type=checkbox]") || event.ctrlKey || event.metaKey) return;
    if (!/^(Enter|\d|n)$/.test(key)) return;
    event.preventDefault();
    const score = this.root.querySelector("[data-score]");
    if (key === "Enter" && target.checked && this.showing === "books" && !score.disabled) {
      return score.click();
    }
    const value = key === "n" ? "nil" : key;
    const picked = this.keys.inputs(target.name).find((input) => input.value === value) ?? target;
    if (key === "Enter" || picked.value === value) {
      picked.focus();
      picked.click();
    }
  }

  /** @param {Element | undefined} row */
  #focus(row) {
    const keys = [...(row?.querySelectorAll("input:enabled:not(.rare *)") ?? [])];
    (keys.find((key) => key.checked) ?? keys[0])?.focus();
  }

  /** Rows stand in bidding order, from the dealer's left. @param {number} dealer */
  #order(dealer) {
    const rows = [...this.root.querySelectorAll("[data-bidder]")];
    const turn = (row) => (Number(row.dataset.bidder) + 3 - dealer) % rows.length;
    const ordered = [...rows].sort((a, b) => turn(a) - turn(b));
    if (ordered[0] !== rows[0]) {
      rows[0].parentElement.prepend(...ordered);
      settle(this.root);
    }
    if (this.keys.team) return;
    for (const row of rows) {
      row.querySelector("legend small").textContent = ["leads", "", "", "deals"][turn(row)];
    }
  }
}

// The keys at the table, one panel at a time: bids, then books, with the rare things aside.

import { stage } from "./card.js";
import { isBooks, Keys } from "./keys.js";
import { settle } from "./regions.js";

/**
 * @typedef {object} Position
 * @property {Record<string, unknown>} values
 * @property {number} dealer
 * @property {boolean} bidsItself
 * @property {(string | null)[]} notBlind
 */

export class Panels {
  /** The rows tapped on this phone, for this hand. @type {Set<Element>} */
  #tapped = new Set();
  /** The bids were all in before the latest tap. */
  #wereIn = false;
  #changing = false;
  #byKeyboard = false;
  #before = "bids";
  #takers = "";

  constructor() {
    stage.addEventListener("click", ({ target }) => {
      if (!this.form) return;
      const go = target.closest("[data-go]")?.dataset.go;
      if (go === "bids") this.#changing = true;
      if (go) this.show(go === "back" ? this.#before : go);
      else if (target.matches("[data-bidder] input")) this.#bidTapped(target);
      this.refresh();
    });
    // The keys stand at its foot, so they have just moved.
    new ResizeObserver(() => this.form && settle(stage)).observe(stage);
    document.addEventListener("keydown", (event) => this.form && this.#keyPressed(event));
    document.addEventListener("pointerdown", () => (this.#byKeyboard = false));
  }

  /** @param {HTMLFormElement | null} form null when the keys have gone */
  attach(form) {
    this.form = form;
    if (!form) return;
    this.root = form.querySelector(".keys");
    this.score = form.querySelector("[data-score]");
    this.keys = Keys.of(this.root);
    this.root.querySelector('[data-panel="extras"]').open = true;
  }

  get showing() {
    return this.root.dataset.showing;
  }

  get dealer() {
    return this.keys.inputs("dealer")[this.keys.get("dealer")].parentElement.textContent;
  }

  /** Clean keys for a hand. @param {Position} position */
  begin(position) {
    this.#tapped.clear();
    this.#changing = false;
    this.update(position, true);
    this.show(this.keys.bidsAreIn ? "books" : "bids", true);
  }

  /**
   * @param {Position} position
   * @param {boolean} [whole] sets the books too, which the server never holds
   */
  update({ values, dealer, bidsItself, notBlind }, whole) {
    for (const input of this.form.querySelectorAll("input:not([type=hidden]), textarea")) {
      if (!whole && isBooks(input.name)) continue;
      const value = String((input.name === "dealer" ? dealer : values[input.name]) ?? "");
      if (input.name === "last") input.checked = Boolean(value);
      else if (/radio|checkbox/.test(input.type)) input.checked = input.value === value;
      else if (whole || input !== document.activeElement) input.value = value;
    }
    this.root.toggleAttribute("data-bids-itself", bidsItself);
    this.keys.notBlind = notBlind;
    this.keys.refresh();
    this.#order(dealer);
    // Another phone's nil adds a row to the books.
    if (this.showing === "books" && this.#takers !== String(this.keys.takers)) settle(this.root);
    this.#takers = String(this.keys.takers);
    this.refresh();
  }

  /** @param {string} name @param {boolean} [anew] */
  show(name, anew) {
    if (name === this.showing && !anew) return;
    const focused = document.activeElement.matches("body, .entry *, [data-go]");
    if (name === "extras") this.#before = this.showing;
    this.root.dataset.showing = name;
    for (const panel of this.root.querySelectorAll("[data-panel]")) {
      panel.hidden = panel.dataset.panel !== name;
    }
    settle(stage);
    this.refresh();
    if (focused) this.#focus(this.#rows[0]);
  }

  /** @returns {HTMLFieldSetElement[]} of the panel in view */
  get #rows() {
    return [...this.root.querySelectorAll("[data-panel]:not([hidden]) fieldset:not([hidden])")];
  }

  /** Shows the buttons that lead on from the panel in view. */
  refresh() {
    const { keys, showing } = this;
    this.#wereIn = keys.bidsAreIn;
    const shown = {
      bids: showing === "books" && !keys.bidsItself,
      books: showing === "bids" && keys.bidsAreIn,
      extras: showing !== "extras",
      back: showing === "extras",
    };
    for (const button of stage.querySelectorAll("[data-go]")) {
      button.hidden = !shown[button.dataset.go];
    }
    stage.querySelector("[data-summary]").textContent = keys.bidWords;
    this.score.disabled = !keys.allIn;
  }

  /** @param {HTMLInputElement} input */
  #bidTapped(input) {
    if (this.keys.arrowing) return;
    const rows = this.#rows;
    const row = input.closest("fieldset");
    this.#tapped.add(row);
    // Where another phone filled the bids in, this one may still be going through them.
    const finished = !this.#wereIn || this.#changing || this.#tapped.size === rows.length;
    const mayBeMore = this.#wereIn && input.type === "checkbox";
    if (this.keys.bidsAreIn && finished && !mayBeMore) this.show("books");
    else if (input.type === "checkbox") this.#focus(row);
    else this.#focus(rows[(rows.indexOf(row) + 1) % rows.length]);
  }

  /** Enter picks the focused key, and a digit or N picks that key in the row. */
  #keyPressed(/** @type {KeyboardEvent} */ event) {
    const { key, target } = event;
    this.#byKeyboard = true;
    if (key === "Escape" && this.showing === "extras") this.show(this.#before);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const onKey = target.matches(".key input");
    const open = () => this.#rows.find((row) => !row.querySelector(":checked"));
    const row = target === document.body ? open() : target.closest(".key")?.closest("fieldset");
    if (!row || !(/^[\dn]$/i.test(key) || (key === "Enter" && onKey))) return;
    event.preventDefault();
    if (event.repeat) return;
    const inBooks = this.showing === "books";
    if (key === "Enter" && inBooks && target.checked && this.keys.allIn) return this.score.click();
    const value = /n/i.test(key) || (key === "0" && !inBooks) ? "nil" : key;
    const picked = key === "Enter" ? target : row.querySelector(`[type=radio][value="${value}"]`);
    if (!picked || picked.disabled) return;
    picked.focus();
    picked.click();
    if (inBooks && !this.keys.allIn) this.#focus(open());
    else if (inBooks && picked.closest(".rare")) this.score.focus();
  }

  /** For the keyboard only: a finger needs no ring. @param {Element | undefined} row */
  #focus(row) {
    if (!row || !this.#byKeyboard) return;
    const keys = [...row.querySelectorAll("input:enabled:not(.rare *), button, summary")];
    const rare = row.querySelector(".rare:has([type=radio]:checked) summary");
    (keys.find((key) => key.checked) ?? rare ?? keys[0]).focus();
  }

  /** Rows stand in bidding order, from the dealer's left. @param {number} dealer */
  #order(dealer) {
    const rows = [...this.root.querySelectorAll("[data-bidder]")];
    const turn = (row) => (Number(row.dataset.bidder) + 3 - dealer) % rows.length;
    const ordered = [...rows].sort((a, b) => turn(a) - turn(b));
    if (ordered[0] !== rows[0]) {
      const focused = document.activeElement;
      rows[0].parentElement.prepend(...ordered);
      focused.focus({ preventScroll: true });
      if (this.showing === "bids") settle(this.root);
    }
    if (this.keys.team) return;
    for (const row of rows) {
      row.querySelector("legend small").textContent = ["leads", "", "", "deals"][turn(row)];
    }
  }
}

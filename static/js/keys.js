// Keeps a hand's keys honest: which can be tapped, and whose own books are asked for.

const SEATS = [0, 1, 2, 3];
/** @type {WeakMap<Element, Keys>} */
const made = new WeakMap();

/** Whether a field is one that only a scored hand holds. */
export const isBooks = (/** @type {string} */ name) => /^(split|books)/.test(name);

export class Keys {
  /** @type {(string | null)[]} why each side may not bid blind, where it may not */
  notBlind = [null, null];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.team = root.classList.contains("team");
    /** @type {Record<string, string>[]} from the scorer: the bids refused beside a partner's */
    this.clashes = JSON.parse(root.dataset.clashes);
    root.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLInputElement)) return;
      // A nil and a blind nil share a field, though each is a checkbox.
      if (target.checked) this.set(this.nameOf(target), target.value);
      if (!this.arrowing) target.closest(".rare")?.removeAttribute("open");
      this.refresh();
    });
    // Arrow keys pick each radio that they pass, which must not count as a final answer.
    root.addEventListener("keydown", ({ key }) => (this.arrowing = key.startsWith("Arrow")));
    for (const type of ["keyup", "pointerdown"]) {
      root.addEventListener(type, () => (this.arrowing = false));
    }
    this.refresh();
  }

  /** @param {HTMLElement} root */
  static of(root) {
    if (!made.has(root)) made.set(root, new Keys(root));
    return made.get(root);
  }

  /** @param {HTMLInputElement} input */
  nameOf = (input) => input.name.slice(this.root.dataset.prefix.length);

  /** @param {string} name @returns {HTMLInputElement[]} */
  inputs = (name) => [...this.root.querySelectorAll(`[name="${this.root.dataset.prefix}${name}"]`)];

  /** @param {string} name */
  get = (name) => this.inputs(name).find((input) => input.checked)?.value ?? "";

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    for (const input of this.inputs(name)) input.checked = input.value === String(value ?? "");
  }

  get bidsItself() {
    return "bidsItself" in this.root.dataset;
  }

  /** @param {number} seat */
  isNil = (seat) => !this.bidsItself && this.get(`bid${seat}`).endsWith("nil");

  get bidsAreIn() {
    if (this.bidsItself) return true;
    if (!this.team) return SEATS.every((seat) => this.get(`bid${seat}`));
    return [0, 1].every((side) => this.get(`team${side}`) || this.bothNil(side));
  }

  get allIn() {
    const books = ["split", ...this.takers.map((seat) => `books${seat}`)];
    return this.bidsAreIn && books.every(this.get);
  }

  /** Such as "nil+4 · 3+3". */
  get bidWords() {
    const side = (n) => [`bid${n}`, `bid${n + 2}`, `team${n}`].map(this.get).filter(Boolean);
    return [0, 1].map((n) => side(n).join("+").replaceAll("_", " ")).join(" · ");
  }

  /** @param {number} side */
  bothNil = (side) => this.isNil(side) && this.isNil(side + 2);

  /** One partner a side at most: the rest of the side's books are the other's. */
  get takers() {
    const each = "eachBooks" in this.root.dataset;
    return [0, 1].flatMap((side) => [side, side + 2].find(this.isNil) ?? (each ? side : []));
  }

  refresh() {
    for (const seat of SEATS) {
      this.#offerBids(seat);
      this.#askBooks(seat);
    }
    for (const rare of this.root.querySelectorAll(".rare")) {
      const picked = [...rare.querySelectorAll(":checked")];
      const value = picked[0]?.value.replace("blind_nil", "BN").replace("nil", "Nil");
      const ofTeam = rare.matches(".nils");
      rare.querySelector("summary span").textContent = value ?? (ofTeam ? "Nil…" : "…");
      if (!ofTeam) continue;
      const who = picked.map((nil) => nil.parentElement.textContent).join(", ");
      rare.closest("fieldset").querySelector("legend small").textContent = who;
    }
    for (const why of this.root.querySelectorAll(":is([data-bidder], [data-blind]) .why")) {
      const { bidder, blind } = why.closest("[data-bidder], [data-blind]").dataset;
      const offered = blind || why.closest("fieldset").querySelector('[value="blind_nil"]');
      why.textContent = (offered && this.notBlind[(bidder ?? blind) % 2]) || "";
    }
  }

  /** @param {number} seat */
  #offerBids(seat) {
    const side = seat % 2;
    const table = this.clashes[this.get(`blind${side}`) ? 1 : 0];
    const refused = (table[this.get(`bid${seat ^ 2}`)] ?? "").split(" ");
    if (this.notBlind[side]) refused.push("blind_nil", "true");
    const names = seat === side ? [`bid${seat}`, `team${side}`, `blind${side}`] : [`bid${seat}`];
    for (const input of names.flatMap(this.inputs)) {
      input.disabled = !input.checked && refused.includes(input.value);
    }
    for (const input of this.bothNil(side) ? this.inputs(`team${side}`) : []) {
      Object.assign(input, { checked: false, disabled: true });
    }
  }

  /** @param {number} seat */
  #askBooks(seat) {
    const asked = this.takers.includes(seat);
    const split = this.get("split");
    const most = !split ? 13 : seat % 2 ? 13 - split : Number(split);
    this.root.querySelector(`[data-taker="${seat}"]`).hidden = !asked;
    for (const input of this.inputs(`books${seat}`)) {
      input.disabled = !asked || Number(input.value) > most;
      if (Number(input.value) > most) input.checked = false;
    }
  }
}

const enhance = () => document.querySelectorAll(".keys").forEach(Keys.of);
enhance();
document.addEventListener("htmx:afterSwap", enhance);
document.addEventListener("pointerdown", ({ target }) => {
  const open = document.querySelector(".rare[open]");
  if (open && !open.contains(target)) open.removeAttribute("open");
});

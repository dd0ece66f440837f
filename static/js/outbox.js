// Taps and hands wait here, on the phone, and go to the server in order until it has them.

/**
 * @typedef {object} Item
 * @property {string} key the request key: the server counts it once, however often it is sent
 * @property {"bid" | "dealer" | "hand" | "undo" | "fix"} kind the last two amend `follows`
 * @property {string} url
 * @property {string} follows the key of the hand before
 * @property {Record<string, string>} fields
 * @property {number} at
 * @property {number} place in the queue
 * @property {boolean} [untried] it has never left the phone, so it can be dropped or edited here
 * @property {object} [before] the position that an undo goes back to
 * @property {string} [words] a hand, for the list of those waiting
 * @property {Reply} [refusal] it waits for its owner, and holds up those behind it
 *
 * @typedef {object} Reply
 * @property {string} [error]
 * @property {string} [choice] two versions of a hand, and the buttons to pick one
 * @property {string} [hand] the key of the hand that has this one's place on the card
 * @property {boolean} [bidTaken] a tap met another phone's bid
 * @property {string} [card]
 * @property {number} [version]
 */

const TIMEOUT_MS = 6000;
const RETRY_MS = 2000;
export const SLOW_MS = 1500;

// Not randomUUID, which plain http lacks.
const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(20)), (n) => (n % 36).toString(36)).join("");

function stored() {
  try {
    return { ...localStorage };
  } catch {
    return {};
  }
}

/** The keys of the games for which this phone holds anything. */
export const storedGames = () =>
  new Set(Object.keys(stored()).flatMap((name) => name.match(/^outbox:(\w+):/)?.[1] ?? []));

export const isTap = (/** @type {Item} */ { kind }) => kind === "bid" || kind === "dealer";

/** Fires "change" often, "reply" for each answer, and "moved" when a hand takes another's key. */
export class Outbox extends EventTarget {
  /** True from a failed try until the server answers again. */
  stalled = false;
  /** Why, where the server is there but cannot save. */
  trouble = "";
  /** True while the server does not take this phone for a scorekeeper. */
  turnedAway = false;
  /** True while a request is out. */
  sending = false;
  #timer = 0;
  /** Stands in where storage is blocked or full. @type {Record<string, string>} */
  #unstored = {};

  /** @param {string} game @param {() => object} [headers] to add to each request */
  constructor(game, headers) {
    super();
    this.headers = headers;
    // One entry an item, so that two tabs never overwrite each other's.
    this.prefix = `outbox:${game}:`;
  }

  /** @returns {Item[]} */
  get items() {
    return Object.entries({ ...stored(), ...this.#unstored })
      .filter(([name]) => name.startsWith(this.prefix))
      .map(([, item]) => JSON.parse(item))
      .sort((a, b) => a.place - b.place);
  }

  /** The waiting hands that are not undone, each as last corrected. */
  get hands() {
    return this.items
      .filter((item) => item.kind === "hand" && !this.#behind(item, "undo"))
      .map((item) => {
        const { fields, words } = this.#behind(item, "fix") ?? item;
        return { ...item, fields, words };
      });
  }

  /** @param {Item} item @param {Item["kind"]} kind */
  #behind(item, kind) {
    return this.items.find((later) => later.kind === kind && later.follows === item.key);
  }

  /** Whether the server is sure not to have a hand. @param {Item} hand */
  #onlyHere({ key }) {
    return this.items.some((item) => item.key === key && (item.untried || item.refusal));
  }

  /** Takes back the last waiting hand and the taps after it. @param {Item} hand */
  undo(hand, /** @type {object} */ before) {
    const { key, url, follows } = hand;
    for (const later of this.items) if (later.follows === key) this.#delete(later);
    if (this.#onlyHere(hand)) return this.remove(hand, follows);
    this.add({ kind: "undo", url, follows: key, fields: { settle: `undo-${key}` }, before });
  }

  /** @param {Item} hand @param {Item["fields"]} fields @param {string} words */
  correct(hand, fields, words) {
    const { key, url, place } = hand;
    const earlier = this.#behind(hand, "fix");
    if (earlier?.untried) this.#delete(earlier);
    const now = this.items.find((item) => item.key === key);
    if (this.#onlyHere(hand)) {
      const ask = now.fields.settle === "ask" && { settle: "ask" };
      return this.put({ ...now, fields: { ...fields, ...ask }, words, refusal: undefined });
    }
    if (JSON.stringify(now?.fields) === JSON.stringify(fields)) return;
    const fix = { ...fields, settle: `fix-${key}` };
    this.add({ kind: "fix", url, follows: key, fields: fix, words, place: place + 0.5 });
  }

  /** Whether something has waited long enough to be worth a word. */
  get late() {
    const [first] = this.items;
    return Boolean(first) && (this.stalled || (!first.refusal && Date.now() - first.at > SLOW_MS));
  }

  get unstored() {
    return Object.keys(this.#unstored).length > 0;
  }

  /** @param {Partial<Item>} item */
  add(item) {
    const place = (this.items.at(-1)?.place ?? 0) + 1;
    this.put({ key: newKey(), at: Date.now(), place, untried: true, ...item });
  }

  /** @param {Item} item */
  put(item) {
    try {
      localStorage.setItem(this.prefix + item.key, JSON.stringify(item));
      delete this.#unstored[this.prefix + item.key];
    } catch {
      this.#unstored[this.prefix + item.key] = JSON.stringify(item);
    }
  }

  /** Whatever followed a hand now follows `onCard`. @param {Item} item @param {string} [onCard] */
  remove(item, onCard = item.key) {
    if (onCard !== item.key) this.#askFirst(item.key);
    for (const later of this.items) {
      if (later.follows === item.key) this.put({ ...later, follows: onCard });
    }
    this.#delete(item);
    this.#say("moved", { from: item.key, to: onCard });
  }

  /** Gives up a refused item. What followed it follows the card's hand. @param {Item} item */
  discard(item) {
    this.remove(item, item.refusal.hand ?? item.follows);
  }

  /** @param {Item} item */
  #delete({ key }) {
    delete this.#unstored[this.prefix + key];
    try {
      localStorage.removeItem(this.prefix + key);
    } catch {}
  }

  /** The server does not have this item, so an undo or a correction of it applies here. */
  #refused(/** @type {Item} */ item, /** @type {Reply} */ refusal) {
    const [undo, fix] = [this.#behind(item, "undo"), this.#behind(item, "fix")];
    this.put({ ...item, refusal });
    if (undo) for (const gone of [undo, item]) this.#delete(gone);
    else if (fix) this.correct(item, { ...fix.fields, settle: "" }, fix.words);
  }

  /** Has the server ask before the hand after `follows` replaces another phone's bids. */
  #askFirst(/** @type {string} */ follows) {
    const later = this.items.filter((item) => item.follows === follows);
    const hand = later.find(({ kind }) => kind === "hand");
    if (!hand) return;
    this.put({ ...hand, fields: { ...hand.fields, settle: "ask" } });
    // The hand has them all, unless it is a misdeal, whose adjustment must still go in.
    const covered = (tap) => tap.kind === "bid" && ("was" in tap.fields || !hand.fields.misdeal);
    for (const tap of later.filter(covered)) this.#delete(tap);
  }

  async send() {
    this.#say("change");
    if (this.sending) return;
    this.sending = true;
    clearTimeout(this.#timer);
    for (let item; (item = this.items[0]) && !item.refusal; ) {
      if (item.untried) this.put((item = { ...item, untried: undefined }));
      const reply = await this.#post(item);
      this.stalled = !reply;
      if (!reply) {
        this.#timer = setTimeout(() => this.send(), RETRY_MS);
        break;
      }
      const { error, choice, hand } = reply;
      if (reply.bidTaken) this.#askFirst(item.follows);
      // Another tab may have dealt with it meanwhile.
      const waiting = !isTap(item) && this.items.some(({ key }) => key === item.key);
      // A refused tap can go: the hand that it belongs to carries every bid again.
      if (error && waiting) this.#refused(item, { error, choice, hand });
      else this.remove(item, hand || undefined);
      this.#say("reply", { item, reply });
      this.#say("change");
    }
    this.sending = false;
    this.#say("change");
  }

  /** @param {Item} item @returns {Promise<Reply | null>} null where it is worth another try */
  async #post({ url, fields, key, follows, at }) {
    const waited = Math.min(Math.max(Math.round((Date.now() - at) / 1000), 0), 1e7);
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
    let trouble = "";
    try {
      const response = await fetch(url, {
        method: "POST",
        body: new URLSearchParams({ ...fields, request_key: key, follows, waited }),
        headers: {
          ...this.headers?.(),
          Accept: "application/json",
          "X-CSRFToken": document.cookie.match(/csrftoken=(\w+)/)?.[1] ?? "",
        },
        signal: timeout.signal,
      });
      this.turnedAway = response.status === 403;
      if (response.status === 503) trouble = "The server cannot save just now: tell its host.";
      if (response.status >= 500 || [408, 429].includes(response.status)) return null;
      // A hotel's sign-in page answers 200 too, but not in JSON.
      if (response.ok) return await response.json();
      const error = "The server turned this phone away. It may no longer keep this game’s score.";
      return { error, ...(await response.json().catch(() => ({}))) };
    } catch {
      return null;
    } finally {
      clearTimeout(timer);
      this.trouble = trouble;
    }
  }

  /** @param {string} type @param {unknown} [detail] */
  #say(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

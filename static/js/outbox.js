// Taps and hands wait here, on the phone, and go to the server in order until it has them.

/**
 * @typedef {object} Item
 * @property {string} key the request key: the server counts it once, however often it is sent
 * @property {"bid" | "dealer" | "hand"} kind
 * @property {string} url
 * @property {string} follows the key of the hand before
 * @property {Record<string, string>} fields
 * @property {number} at
 * @property {number} place in the queue
 * @property {string} [words] a hand, for the list of those waiting
 * @property {Reply} [refusal] it waits for its owner, and holds up those behind it
 *
 * @typedef {object} Reply
 * @property {string} [error]
 * @property {string} [choice] two versions of a hand, and the buttons to pick one
 * @property {string} [hand] the key of the hand that has this one's place on the card
 * @property {string} [card]
 * @property {number} [version]
 */

const TIMEOUT_MS = 6000;
const RETRY_MS = 2000;

// Not randomUUID, which plain http lacks.
const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(20)), (n) => (n % 36).toString(36)).join("");

/** Fires "change" often, "reply" for each answer, and "moved" when a hand takes another's key. */
export class Outbox extends EventTarget {
  /** True from a failed try until the server answers again. */
  stalled = false;
  /** Why, where the server is there but cannot save. */
  trouble = "";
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
    let stored = {};
    try {
      stored = { ...localStorage };
    } catch {}
    return Object.entries({ ...stored, ...this.#unstored })
      .filter(([name]) => name.startsWith(this.prefix))
      .map(([, item]) => JSON.parse(item))
      .sort((a, b) => a.place - b.place);
  }

  get hands() {
    return this.items.filter((item) => item.kind === "hand");
  }

  get unstored() {
    return Object.keys(this.#unstored).length > 0;
  }

  /** @param {Partial<Item>} item */
  add(item) {
    const place = (this.items.at(-1)?.place ?? 0) + 1;
    this.put({ key: newKey(), at: Date.now(), place, ...item });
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
    for (const later of this.items) {
      if (later.follows === item.key) this.put({ ...later, follows: onCard });
    }
    delete this.#unstored[this.prefix + item.key];
    try {
      localStorage.removeItem(this.prefix + item.key);
    } catch {}
    this.#say("moved", { from: item.key, to: onCard });
  }

  async send() {
    this.#say("change");
    if (this.sending) return;
    this.sending = true;
    clearTimeout(this.#timer);
    for (let item; (item = this.items[0]) && !item.refusal; ) {
      const reply = await this.#post(item);
      this.stalled = !reply;
      if (!reply) {
        this.#timer = setTimeout(() => this.send(), RETRY_MS);
        break;
      }
      const { error, choice, hand } = reply;
      // Another tab may have dealt with it meanwhile.
      const waiting = this.hands.some(({ key }) => key === item.key);
      // A refused tap can go: the hand that it belongs to carries every bid again.
      if (error && waiting) this.put({ ...item, refusal: { error, choice, hand } });
      else this.remove(item, hand ?? undefined);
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

// Fires `live` on the body when the page's version changes, or the page must catch up.
// Whenever the stream is silent for too long, it polls.

const SILENCE = 12000; // two missed heartbeats
const POLL = 2000;
const POLL_TIMEOUT = 5000;
const { url, version } = document.getElementById("live").dataset;

let seen = Number(version);
let behind = false;
let streaming = false;
let openedAt = 0;
let timer = 0;
/** @type {EventSource | undefined} */
let stream;

/** @param {boolean} on */
function inTouch(on) {
  const page = document.documentElement.dataset;
  const state = on ? "on" : "off";
  behind = !on;
  if (page.live === state) return;
  page.live = state;
  document.getElementById("live").textContent = on ? "" : "No connection, retrying";
}

function fire() {
  document.body.dispatchEvent(new CustomEvent("live", { detail: { version: seen } }));
}

/** @param {number} now */
function heard(now) {
  if (now < 0) return location.reload(); // it was deleted, and the server now says so
  const news = behind || now !== seen;
  seen = now;
  inTouch(true);
  if (news) fire();
}

/** @param {number} delay */
function pollIn(delay) {
  clearTimeout(timer);
  if (!document.hidden) timer = setTimeout(poll, delay);
}

function close() {
  stream?.close();
  behind ||= streaming;
  streaming = false;
}

function open() {
  close();
  pollIn(POLL);
  if (document.hidden) return;
  openedAt = Date.now();
  stream = new EventSource(`${url}stream`);
  stream.onmessage = ({ data }) => {
    streaming = true;
    pollIn(SILENCE);
    heard(Number(data));
  };
  stream.onerror = () => {
    close();
    pollIn(Math.random() * 500); // not the whole hall at once
  };
}

async function poll() {
  if (streaming) close();
  const request = new AbortController();
  setTimeout(() => request.abort(), POLL_TIMEOUT);
  const reply = await fetch(url, { signal: request.signal }).catch(() => {});
  // NaN for anything else, such as a hotel's sign-in page.
  const now = reply?.ok ? parseInt(await reply.text().catch(() => "")) : NaN;
  if (streaming) return;
  pollIn(POLL);
  if (isNaN(now)) return inTouch(false);
  const retry = behind || Date.now() - openedAt > SILENCE;
  heard(now);
  if (retry && Date.now() - openedAt > POLL) open();
}

function failed() {
  inTouch(false);
  if (!streaming) pollIn(POLL);
}

// A script that fetches by itself fires `live:failed` to be told again.
document.addEventListener("live:failed", failed, true);
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.triggeringEvent?.type !== "live") return;
  const asked = seen;
  xhr.timeout = SILENCE;
  xhr.addEventListener("loadend", () => {
    if (!xhr.status || xhr.status >= 500) failed();
    // A fragment is deaf until it has settled.
    else setTimeout(() => seen !== asked && fire(), 50);
  });
});
document.addEventListener("visibilitychange", () => {
  behind = true;
  open();
});
addEventListener("online", open);
addEventListener("offline", poll);
// htmx starts listening once the document has loaded.
if (document.readyState === "complete") open();
else addEventListener("load", open);

// Pages with no keys send the hands that this phone still holds, since Safari may clear its storage.

import { isTap, Outbox, storedGames } from "./outbox.js";
import { make } from "./page.js";

/** @param {Outbox} outbox @param {string} gameUrl */
function showNotice(outbox, gameUrl) {
  const words = make("p", "");
  const link = Object.assign(make("a", "btn", "Open the game"), { href: gameUrl });
  // Its game may be gone, and then no other page can be rid of it.
  const discard = make("button", "btn", "Discard it");
  link.hidden = link.pathname === location.pathname;
  const notice = make("div", "notice stack tight", words, make("div", "cluster", link, discard));
  words.setAttribute("role", "status");
  document.querySelector("main").prepend(notice);
  discard.addEventListener("click", () => {
    const [item] = outbox.items;
    if (item?.refusal) outbox.discard(item);
    outbox.send();
  });
  outbox.addEventListener("change", () => {
    const { length } = outbox.hands;
    const [first] = outbox.items;
    const held = `This phone holds ${length || "an"} unsent ${length ? "hand" : "change"}`;
    const why = first?.refusal && `Not saved: ${first.words ?? "an undo"}. ${first.refusal.error}`;
    const status = `${held}${length > 1 ? "s" : ""}. ${why ?? "Sending…"}`;
    words.textContent = first ? status : "Nothing is waiting on this phone now.";
    discard.hidden = !first?.refusal || Boolean(first.refusal.choice);
    notice.classList.toggle("warning", Boolean(first));
  });
}

for (const game of storedGames()) {
  const outbox = new Outbox(game);
  const held = outbox.items.find((item) => !isTap(item));
  if (held) showNotice(outbox, new URL("..", new URL(held.url, location.href)).href);
  outbox.send();
}

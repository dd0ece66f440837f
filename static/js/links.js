// While the server is out of reach, a link would replace the card with the browser's error page.

import { make } from "./elements.js";
import { outbox } from "./waiting.js";

const outOfReach = () =>
  (outbox.late && !outbox.trouble) || document.documentElement.dataset.live === "off";

/** @param {string} title @param {string[]} sentences */
function showDialog(title, sentences) {
  const close = make("button", "btn", "Close");
  const text = sentences.map((sentence) => make("p", "", sentence));
  const dialog = make("dialog", "card", make("div", "spread", make("h2", "", title), close), ...text);
  dialog.setAttribute("aria-label", title);
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
}

/** @param {Event} event @param {string} [path] where it would have gone */
function hold(event, path) {
  const keys = document.querySelector("form#entry");
  if (!keys || event.defaultPrevented || !outOfReach()) return;
  event.preventDefault();
  const { rulesUrl, rulesText } = keys.dataset;
  if (path === rulesUrl) showDialog("Rules at this table", rulesText.split("\n"));
  else showDialog("That has to wait", ["The server is out of reach. You can keep scoring."]);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([href^='#'])");
  if (link) hold(event, link.pathname);
});
document.addEventListener("submit", (event) => hold(event));

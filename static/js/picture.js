// "Save as picture": reads the standings, a night's results or a final score off the page, and shows
// it as an image. Plain http has no Web Share, but any phone can press and hold an image.

import { make } from "./page.js";
import { draw } from "./picture-drawing.js";

const all = (parent, selector) => [...parent.querySelectorAll(selector)];
const text = (element) => element?.textContent.replace(/\s+/g, " ").trim() ?? "";

function badgeIn(row) {
  const badge = row.querySelector(".monogram");
  return badge && { letters: badge.dataset.letters, color: getComputedStyle(badge).backgroundColor };
}

function standingsTable(table) {
  // The record, and whichever of points and margin a phone shows beside it.
  const columns = `:nth-child(3), ${table.matches(".by-points") ? ".for" : ".margin"}`;
  const cells = (row) => [...row.cells].filter((cell) => cell.matches(columns)).map(text);
  return {
    heading: text(table.querySelector(".division")),
    columns: cells(table.tHead.rows[0]),
    rows: all(table, "tbody > tr:first-child").map((row) => ({
      place: text(row.cells[0]).split(".")[0],
      badge: badgeIn(row),
      name: text(row.querySelector("bdi")),
      aside: all(row, "small").map(text).join(" · "),
      cells: cells(row),
      strong: true,
    })),
  };
}

const game = (sides, score) => ({
  rows: sides.map((side) => ({
    name: text(side.querySelector("bdi")),
    cells: [text(side.querySelector(score)?.firstChild)],
    strong: side.matches(".won"),
  })),
});

/** Each kind of picture gives its cards, and a line for under them. */
const READERS = {
  standings: () => ({
    subtitle: text(document.querySelector("#season-line")),
    cards: all(document, ".standings").map(standingsTable),
    champion: text(document.querySelector("#champion > b")),
  }),
  night: () => ({
    cards: all(document, "#games .scorelines").map((one) => game([...one.children], ".num")),
    note: text(document.querySelector(".recap")),
  }),
  final: () => ({
    cards: [game(all(document, ".corners > div"), ".total")],
    note: text(document.querySelector(".recap")),
    large: true,
  }),
};

/** @param {HTMLElement} button gives the kind of picture, and the words above it */
async function show(button) {
  const { picture: kind, league, title, subtitle } = button.dataset;
  const canvas = draw({ league, title, subtitle, ...READERS[kind]() });
  const address = canvas.toDataURL();
  const name = `${league} ${title}`.replace(/[^\p{L}\p{N}]+/gu, "-") + ".png";
  const file = new File([await new Promise((done) => canvas.toBlob(done))], name, { type: "image/png" });

  const buttons = make("div", "cluster");
  const dialog = make(
    "dialog",
    "picture",
    Object.assign(make("img", ""), { src: address, alt: `${title}, as a picture` }),
    make("p", "small muted", "Press and hold it to copy it or save it to Photos."),
    buttons,
  );
  if (navigator.canShare?.({ files: [file] })) {
    // Closing the share sheet rejects the promise.
    const onclick = () => navigator.share({ files: [file] }).catch(() => {});
    buttons.append(Object.assign(make("button", "btn primary", "Share"), { onclick }));
  }
  buttons.append(
    Object.assign(make("a", buttons.firstChild ? "btn" : "btn primary", "Download"), { href: address, download: name }),
    Object.assign(make("button", "btn", "Close"), { onclick: () => dialog.close() }),
  );
  dialog.setAttribute("aria-label", "Picture");
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("[data-picture]");
  if (button) show(button);
});
// The scorecard links here, so that it need not load this script.
if (location.hash === "#picture") document.getElementById("picture")?.click();

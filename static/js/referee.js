// Notes each card as it is tapped, so that none is lost when the next tap outruns the server.

document.querySelector(".referee").addEventListener("click", ({ target }) => {
  const card = /** @type {Element} */ (target).closest("button[name=card]");
  if (!card) return;
  const played = { type: "hidden", name: "played", value: card.getAttribute("value") };
  document.getElementById("played").append(Object.assign(document.createElement("input"), played));
  card.setAttribute("aria-disabled", "true");
});

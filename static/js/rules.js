// Fills the rules form in when a preset is tapped. Without this, the server does it on saving.

document.addEventListener("change", ({ target }) => {
  const radio = /** @type {HTMLInputElement} */ (target);
  const holder = radio.closest("[data-presets]");
  if (!holder || !radio.name.endsWith("preset")) return;
  const values = JSON.parse(holder.getAttribute("data-presets"))[radio.value];
  for (const [name, value] of Object.entries(values)) {
    radio.form.elements[name][typeof value === "boolean" ? "checked" : "value"] = value;
  }
});

// A number that is out of range would block the form unseen, once its switch has hidden it.
document.addEventListener("change", ({ target }) => {
  if (!target.matches(".switch input") || target.checked) return;
  const number = target.closest(".rule").querySelector("[type=number]");
  if (!number.validity.valid) number.value = "";
});

// The browser cannot show what is wrong with a field that is folded away.
document.addEventListener(
  "invalid",
  ({ target }) => /** @type {Element} */ (target).closest("details")?.setAttribute("open", ""),
  true,
);

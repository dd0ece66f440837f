// Shows that a sheet is being worked on, and refuses one that is too big before it is sent.

document.addEventListener("change", ({ target }) => {
  const input = /** @type {HTMLInputElement} */ (target);
  if (!input.dataset.mostBytes) return;
  const sheet = input.files ? input.files[0] : new Blob([input.value]);
  const tooBig = sheet?.size > Number(input.dataset.mostBytes);
  input.setCustomValidity(tooBig ? input.dataset.tooBig : "");
  input.reportValidity();
});

document.addEventListener("submit", ({ target }) => {
  /** @type {Element} */ (target).closest(".sheet-form")?.classList.add("sending");
});

// The Back button brings a page back as it was left.
addEventListener("pageshow", () => document.querySelector(".sending")?.classList.remove("sending"));

// What any page may use: the menu, copy and print buttons, and the phone's time zone for the server.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `zone=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;

/** Builds an element that the server cannot draw. @param {...(Node | string)} children */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  if (className.includes("error")) element.setAttribute("role", "alert");
  element.append(...children);
  return element;
}

/** @param {HTMLElement} button names the field to copy in `data-copy` */
async function copy(button) {
  const field = /** @type {HTMLInputElement} */ (document.getElementById(button.dataset.copy));
  field.select();
  // Plain http has no clipboard API.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  button.textContent = "Copied";
}

document.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  if (button?.matches("[data-copy]")) copy(button);
  if (button?.matches("[data-print]")) window.print();
  const menu = /** @type {HTMLDialogElement} */ (document.getElementById("menu-sheet"));
  if (button?.id === "open-menu") menu.showModal();
  // A tap on the backdrop has the dialog as its target.
  else if (target === menu || target.closest("#menu :is(a, button)")) menu.close();
});

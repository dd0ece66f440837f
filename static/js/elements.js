// Builds the few elements that the server cannot draw.

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  if (className.includes("error")) element.setAttribute("role", "alert");
  element.append(...children);
  return element;
}

/** A number with a true minus sign, as the server writes it. @param {number} number */
export const points = (number) => String(number).replace("-", "−");

export const signed = (/** @type {number} */ number) => (number > 0 ? "+" : "") + points(number);

// Ignores the second half of a double tap on a form's button, which may by then do the opposite.

const DOUBLE_TAP_MS = 500;
let last = { button: null, at: 0 };

document.addEventListener(
  "click",
  (event) => {
    const button = /** @type {Element} */ (event.target).closest("form button");
    if (!button) return;
    // A swap draws the button anew, with the same id.
    const tap = { button: button.id || button, at: event.timeStamp };
    if (tap.button === last.button && tap.at - last.at < DOUBLE_TAP_MS) event.preventDefault();
    else last = tap;
  },
  true,
);

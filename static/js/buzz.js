// Buzzes when a team is called to a table, in the browsers that can.

const call = () => document.querySelector("[data-call]")?.dataset.call;
let last = call();

document.addEventListener("htmx:afterRequest", () => {
  if (call() && call() !== last) navigator.vibrate?.([300, 150, 300, 150, 300]);
  last = call();
});

// Entering a night's results by keyboard: Enter and the arrows move, and F marks a forfeit.

const form = document.getElementById("results");
const boxes = [...(form?.querySelectorAll('input[type="number"]') ?? [])];
const save = document.getElementById("save");
const STEPS = { Enter: 1, ArrowDown: 2, ArrowUp: -2 };
// A forfeit's value names its winner. This is by who is absent: 1 for home, plus 2 for away.
const FORFEITS = ["", "1", "0", "neither"];

function goTo(index) {
  const target = index < boxes.length ? boxes[Math.max(index, 0)] : save;
  target?.focus();
  target?.select?.();
}

function showForfeit(row) {
  const absent = FORFEITS.indexOf(row.querySelector("select").value);
  row.querySelectorAll('input[type="number"]').forEach((box, side) => {
    box.placeholder = absent ? (absent & (side + 1) ? "F" : "W") : "";
  });
}

function toggleForfeit(row, side) {
  const select = row.querySelector("select");
  select.value = FORFEITS[FORFEITS.indexOf(select.value) ^ (side + 1)];
  showForfeit(row);
}

boxes.forEach((box, index) => {
  const row = box.closest("li");
  box.enterKeyHint = "next";
  box.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in STEPS) goTo(index + STEPS[event.key] * (event.shiftKey ? -1 : 1));
    else if (event.key.toLowerCase() === "f") toggleForfeit(row, index % 2);
    else return;
    event.preventDefault();
  });
  // The wheel would change the number in the box that has the focus.
  box.addEventListener("wheel", () => box.blur(), { passive: true });
});

for (const select of form?.querySelectorAll("select") ?? []) {
  select.tabIndex = -1; // F does its work, so Tab goes from score to score
  select.addEventListener("change", () => showForfeit(select.closest("li")));
  showForfeit(select.closest("li"));
}

if (matchMedia("(pointer: fine)").matches) (form?.querySelector(".refused input") ?? boxes[0])?.focus();

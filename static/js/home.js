// The start form: who partners whom.

const form = document.querySelector("#start");
/** @type {HTMLInputElement[]} */
const seats = [...document.querySelectorAll(".seat input")];

function showPartners() {
  const names = seats.map((seat, number) => seat.value.trim() || `${number + 1}`);
  for (const side of form.querySelectorAll("[data-side]")) {
    const first = Number(side.dataset.side);
    side.textContent = `${names[first]} & ${names[first + 2]}`;
  }
  seats.forEach((seat, number) => {
    const option = form.elements.dealer.options[number];
    option.dataset.seat ??= option.text;
    option.text = seat.value.trim() || option.dataset.seat;
  });
}

/** The first player stays put. Three swaps go through every partnership. */
function swap() {
  const [, second, third, fourth] = seats.map((seat) => seat.value);
  [seats[1].value, seats[2].value, seats[3].value] = [third, fourth, second];
  const { dealer } = form.elements;
  dealer.selectedIndex = [0, 3, 1, 2][dealer.selectedIndex]; // the same person deals
  showPartners();
}

if (form) {
  // Names typed before a visit to the rules form are still here afterwards.
  const typed = JSON.parse(sessionStorage.getItem("names") ?? "[]");
  sessionStorage.removeItem("names");
  typed.forEach((name, number) => (seats[number].value ||= name));
  form.querySelector("a").addEventListener("click", () => {
    sessionStorage.setItem("names", JSON.stringify(seats.map((seat) => seat.value)));
  });
  form.addEventListener("input", showPartners);
  // Enter goes round the table, and starts the game once every seat is taken.
  form.addEventListener("keydown", (event) => {
    const empty = seats.find((seat) => seat !== event.target && !seat.value.trim());
    if (event.key !== "Enter" || event.isComposing || !seats.includes(event.target)) return;
    if (empty) event.preventDefault();
    empty?.focus();
  });
  form.querySelector("[data-swap]").addEventListener("click", swap);
  showPartners();
}

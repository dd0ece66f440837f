// The start form: who sits where, and who partners whom.

const form = document.querySelector("#start");
/** @type {HTMLInputElement[]} */
const seats = [...document.querySelectorAll(".seat input")];
/** @type {HTMLButtonElement[]} The names that this phone has played with. */
const regulars = [...document.querySelectorAll(".regulars button")];

const sameName = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();
const seatOf = (name) => seats.find((seat) => sameName(seat.value, name));

function showPartners() {
  for (const button of regulars) {
    const seated = Boolean(seatOf(button.value));
    button.setAttribute("aria-pressed", seated);
    button.disabled = !seated && !seatOf("");
  }
  form.querySelector("[data-shuffled]").textContent = "";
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

/** Puts a name in the first empty seat, or takes it out of its own. */
function toggleSeat(name) {
  const own = seatOf(name);
  (own ?? seatOf("")).value = own ? "" : name;
  showPartners();
}

/** The games that the two sides, as they are seated now, have played as partners. */
function gamesAsPartners() {
  const partnerships = JSON.parse(document.querySelector("#partnerships").textContent);
  let total = 0;
  for (const [one, other, games] of partnerships) {
    const [first, second] = [one, other].map((name) => seats.indexOf(seatOf(name)));
    if (first >= 0 && second >= 0 && first % 2 === second % 2) total += games;
  }
  return total;
}

/** Seats the pairing played least, and of equals one that is not seated now. */
function shuffle() {
  // Empty seats get the latest names first.
  for (const { value } of regulars) if (seatOf("") && !seatOf(value)) toggleSeat(value);
  const games = [1, 2, 3].map(() => {
    swap();
    return gamesAsPartners();
  });
  const swaps = games.indexOf(Math.min(...games)) + 1;
  for (let done = 0; done < swaps; done++) swap();
  form.querySelector("[data-shuffled]").textContent = "(played least)";
}

if (form) {
  // Names typed before a visit to the rules form are still here afterward.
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
  form.querySelector("[data-shuffle]")?.addEventListener("click", shuffle);
  for (const button of regulars) button.addEventListener("click", () => toggleSeat(button.value));
  showPartners();
}

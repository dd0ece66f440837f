// The clock of a timed game. The scorer reads no clock: a person calls the last hand.

/** @param {HTMLElement} clock */
function show(clock) {
  const ends = Date.parse(clock.dataset.started) + clock.dataset.minutes * 60_000;
  const left = Math.ceil((ends - Date.now()) / 1000);
  const seconds = String(left % 60).padStart(2, "0");
  const over = clock.dataset.over ?? "Time. Last hand?";
  clock.textContent = left > 0 ? `${Math.floor(left / 60)}:${seconds} left` : over;
  clock.classList.toggle("bad", left <= 0);
}

const tick = () => document.querySelectorAll("[role=timer]").forEach(show);
tick();
setInterval(tick, 1000);
document.addEventListener("card", tick);
document.addEventListener("htmx:afterRequest", tick);

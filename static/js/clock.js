// The clock of a timed game. The scorer reads no clock: a person calls the last hand.

function tick() {
  const clock = document.querySelector("[role=timer]");
  if (!clock) return;
  const ends = Date.parse(clock.dataset.started) + clock.dataset.minutes * 60_000;
  const left = Math.ceil((ends - Date.now()) / 1000);
  const seconds = String(left % 60).padStart(2, "0");
  clock.textContent = left > 0 ? `${Math.floor(left / 60)}:${seconds} left` : "Time. Last hand?";
  clock.classList.toggle("bad", left <= 0);
}

tick();
setInterval(tick, 1000);
document.addEventListener("card", tick);

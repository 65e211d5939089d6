// Keeps the server's time, whatever this device's clock says. Only the server closes the quiz.
const HOUR = 3600_000;
let offset = 0; // the server's time less this device's
let drift = Date.now() - performance.now();
let lastAsked = Date.now();

// The request left before the server read its clock, so this never shows more time than there is.
function setClock(sentAt) {
  offset = facts.now - sentAt;
  lastAsked = Date.now();
  showClock();
}

const timeTo = (moment) => (moment === null ? Infinity : moment - Date.now() - offset);
const timeToChange = () => timeTo(facts.changes);
const isTimeUp = () => timeTo(facts.until) < 0;

function showClock() {
  const clock = byId("clock"), left = timeTo(facts.until);
  if (!clock) return;
  const seconds = Math.max(0, Math.floor(left / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  clock.hidden = !("timed" in clock.dataset) && left > HOUR;
  clock.textContent = `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)} left`;
  clock.classList.toggle("ending", seconds < 300);
  const warning = [1, 5].find((mark) => seconds < 60 * mark);
  const words = warning && seconds ? `Less than ${warning === 1 ? "a minute" : "5 minutes"} left.` : "";
  if (byId("clock-warning").textContent !== words) byId("clock-warning").textContent = words;
}

setInterval(() => {
  // The device has slept, or its clock has been set.
  const hasJumped = Math.abs(Date.now() - performance.now() - drift) > 2000;
  drift = Date.now() - performance.now();
  const patience = timeToChange() < 0 ? 2000 : timeToChange() < HOUR ? 60_000 : Infinity;
  if (hasJumped || Date.now() - lastAsked > patience) {
    lastAsked = Date.now();
    if (byId("answers")) save();
    else if (timeToChange() < 0) refreshSoon(0);
  }
  showClock();
  report();
}, 500);

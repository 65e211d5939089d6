// Marks answers as they are typed, and reloads when a file is saved. What was typed is kept.
const [form, another, solutions, watching] = ["answers", "another", "solutions", "watching"].map(
  (id) => document.getElementById(id),
);
const seedText = watching.textContent;
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
let edits = 0;

async function mark() {
  const edit = ++edits;
  const typed = new URLSearchParams(new FormData(form));
  sessionStorage.setItem(location.pathname, typed);
  await pause(200);
  if (edit !== edits) return;
  const marks = await (await fetch("", { method: "POST", body: typed })).json();
  if (edit !== edits) return;
  for (const [label, html] of Object.entries(marks)) {
    const place = document.getElementById(`mark-${label}`);
    if (place) place.innerHTML = html;
  }
}

function restore() {
  const kept = new URLSearchParams(sessionStorage.getItem(location.pathname) ?? "");
  for (const box of form.querySelectorAll("textarea")) box.value = kept.get(box.name) ?? "";
  for (const box of form.querySelectorAll("input")) {
    box.checked = kept.getAll(box.name).includes(box.value);
  }
  if ([...kept.values()].some(Boolean)) mark();
}

another.addEventListener("click", () => location.assign(another.dataset.address));
solutions.checked = sessionStorage.getItem("solutions") === "true";
solutions.addEventListener("change", () => sessionStorage.setItem("solutions", solutions.checked));
if (form) {
  form.addEventListener("input", mark);
  restore();
}

for (;;) {
  await pause(400);
  try {
    const { stamp } = await (await fetch("stamp")).json();
    if (stamp !== watching.dataset.stamp) break;
    if (watching.textContent !== seedText) watching.textContent = seedText;
  } catch {
    watching.textContent = "linquiz has stopped, so this page no longer follows the file.";
  }
}
location.reload();

// Shows what a decision would give as it is typed, and saves it on Enter.
const form = document.getElementById("decision");
const place = document.getElementById("tried");
const typed = () => new URLSearchParams(new FormData(form));
let timer;

async function show() {
  const body = typed();
  const html = await fetch(form.dataset.try, { method: "POST", body })
    .then((reply) => (reply.ok ? reply.text() : ""))
    .catch(() => "");
  if (`${body}` === `${typed()}`) place.innerHTML = html;
}

form.addEventListener("input", () => {
  place.replaceChildren();
  clearTimeout(timer);
  timer = setTimeout(show, 250);
});

for (const box of form.querySelectorAll("textarea")) {
  box.setSelectionRange(box.value.length, box.value.length);
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (!event.repeat) form.requestSubmit();
  });
}

// Shows each answer as the server reads it.
const form = document.getElementById("answers");

for (const box of form.querySelectorAll("textarea")) {
  const place = document.getElementById(`preview-${box.name}`);
  let timer;

  async function show(retries) {
    const text = box.value;
    const body = new URLSearchParams({ label: box.name, text });
    const html = await fetch(form.dataset.preview, { method: "POST", body })
      .then((reply) => (reply.ok ? reply.text() : null))
      .catch(() => null);
    if (text !== box.value) return;
    place.innerHTML = html ?? "";
    if (html === null && retries) timer = setTimeout(show, 3000, retries - 1);
  }

  for (const event of ["input", "replaced"]) {
    box.addEventListener(event, () => {
      clearTimeout(timer);
      timer = setTimeout(show, 350, 5);
    });
  }
}

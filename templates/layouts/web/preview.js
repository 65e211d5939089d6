// Shows each answer as the server reads it.
const previewTimers = new Map();

async function showPreview(box, retries) {
  if (!box.isConnected) return; // its problem has closed meanwhile
  const text = box.value;
  const body = new URLSearchParams({ label: box.name, text });
  const html = await fetch(box.form.dataset.preview, { method: "POST", body })
    .then((reply) => (reply.ok && !reply.redirected ? reply.text() : null))
    .catch(() => null);
  if (text !== box.value || !box.isConnected) return;
  document.getElementById(`preview-${box.name}`).innerHTML = html ?? "";
  if (html === null && retries) previewTimers.set(box, setTimeout(showPreview, 3000, box, retries - 1));
}

for (const event of ["input", "replaced"]) {
  document.addEventListener(event, ({ target: box }) => {
    if (!box.matches("textarea.answer")) return;
    clearTimeout(previewTimers.get(box));
    previewTimers.set(box, setTimeout(showPreview, 350, box, 5));
  });
}

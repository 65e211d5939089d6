// The one place that words the status. It says "Saved" only when nothing is waiting to be sent.
const NO_WORD = "no word from the server.";
const WILL_RETRY = "Keep this page open, and it will try again.";

// Why things are not as they should be. Each is "" when they are.
const trouble = { refusal: "", saving: "", uploading: "", file: "", button: "" };

function statusNow() {
  const disputed = labels().filter(inConflict);
  const tooLong = labels().filter(isTooLong);
  if (trouble.refusal) return [`${unsaved.size || chosen.size ? "Not saved. " : ""}${trouble.refusal}`, "failed"];
  if (disputed.length) return [`Not saved: choose which answer to keep for ${disputed.join(", ")}.`, "failed"];
  if (tooLong.length) return [`Not saved: the answer to ${tooLong.join(", ")} is too long.`, "failed"];
  if (unsaved.size && trouble.saving) return [`Not saved: ${trouble.saving}`, "failed"];
  if (chosen.size && trouble.uploading) return [`Not saved: ${trouble.uploading}`, "failed"];
  if (unsaved.size || chosen.size) return ["Saving…", ""];
  if (trouble.button || trouble.file) return [trouble.button || trouble.file, "failed"];
  if (isTimeUp()) return ["The time is up. What was saved before then counts.", "failed"];
  return [facts.status, facts.status === "Nothing typed yet" ? "" : "saved"];
}

function report() {
  const status = byId("status");
  if (!status) return;
  const [text, tone] = statusNow();
  if (status.textContent !== text) status.textContent = text;
  status.className = tone;
  if (byId("submitted")) byId("submitted").hidden = text !== "Submitted";
  for (const problem of document.querySelectorAll("[data-problem]")) {
    const number = Number(problem.dataset.problem);
    const isEdited = [...unsaved.keys()].some((label) => parseInt(label) === number);
    problem.classList.toggle("changed", problem.dataset.shape === "open" && (isEdited || !facts.checked.includes(number)));
  }
}

// Saves answers as they are typed. What the server has not confirmed waits in this browser.
const form = document.getElementById("answers");
const status = document.getElementById("status");
const byId = (id) => document.getElementById(id);
const fields = (label) => [...form.querySelectorAll(`[name="${label}"]`)];
const savedField = (label) => fields(`was-${label}`)[0];
const labels = [...form.querySelectorAll('[name^="was-"]')].map((field) => field.name.slice(4));
const isOption = (field) => field.type !== "textarea";
const inConflict = (label) => !byId(`conflict-${label}`).hidden;

// By label: the text, and every answer that it may replace. There are several when a reply is lost.
const unsaved = new Map();
let timer, refusal = "", leaving = false, turn = Promise.resolve();

function read(label) {
  const given = fields(label).filter((field) => !isOption(field) || field.checked);
  return given.map((field) => field.value).join(", ");
}

function write(label, text) {
  for (const field of fields(label)) {
    if (isOption(field)) field.checked = text.toUpperCase().split(/[\s,]+/).includes(field.value);
    else field.value = text;
    field.dispatchEvent(new Event("replaced"));
  }
}

function stored(label, action) {
  try {
    const key = `linquiz:web:1:${form.dataset.draft}:${label}`;
    return action(key, JSON.parse(localStorage.getItem(key)));
  } catch {
    return null; // with no storage, the warning on leaving is all that is left
  }
}

const keep = (label) => stored(label, (key) => localStorage.setItem(key, JSON.stringify(unsaved.get(label))));

function forget(label) {
  const { text } = unsaved.get(label);
  stored(label, (key, kept) => kept?.text === text && localStorage.removeItem(key)); // not another tab's
  unsaved.delete(label);
}

function say(text, tone = "") {
  if (status.textContent !== text) status.textContent = text;
  status.className = tone;
}

function edit(label) {
  const over = unsaved.get(label)?.over ?? [savedField(label).value];
  unsaved.set(label, { text: read(label), over });
  keep(label);
  if (status.className !== "failed") say("Saving…");
  byId("submitted")?.remove();
  timer ??= setTimeout(save, 1000);
}

// One request at a time, so that replies cannot cross.
function save() {
  clearTimeout(timer);
  timer = undefined;
  return (turn = turn.then(exchange));
}

// Resolves to true if the server took the request.
async function exchange() {
  const tooLong = labels.filter((label) => unsaved.get(label)?.text.length > form.dataset.longest);
  const edits = {};
  for (const [label, { text, over }] of unsaved) {
    if (inConflict(label) || tooLong.includes(label)) continue;
    edits[label] = { text: text.toWellFormed?.() ?? text, over };
    unsaved.set(label, { text, over: [...new Set([...over, text])] });
    keep(label);
  }
  const sent = new Map(Object.keys(edits).map((label) => [label, unsaved.get(label).text]));
  let reply, trouble;
  try {
    const response = await fetch(form.dataset.save, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ sheet: fields("sheet")[0].value, edits }),
      signal: AbortSignal.timeout(15000),
    });
    reply = await response.json();
    refusal = [403, 404, 409].includes(response.status) ? reply.error : "";
    if (!response.ok && !refusal) throw new Error((trouble = reply.error));
  } catch {
    if (!unsaved.size) return;
    say(trouble ? `Not saved. ${trouble}` : "Not saved: no word from the server. Keep this page open, and it will try again.", "failed");
    timer ??= setTimeout(save, 2000 + 2000 * Math.random());
    return;
  }
  if (refusal) return say(unsaved.size ? `Not saved. ${refusal}` : refusal, "failed");

  for (const label of labels) take(label, reply.answers[label], sent, reply.conflicts);
  const disputed = labels.filter(inConflict);
  if (disputed.length) say(`Not saved: choose which answer to keep for ${disputed.join(", ")}.`, "failed");
  else if (tooLong.length) say(`Not saved: the answer to ${tooLong.join(", ")} is too long.`, "failed");
  else if (unsaved.size) say("Saving…");
  else if (reply.submitted) say("Submitted", "saved");
  else if (reply.emptied) say("Emptied: your earlier answers count", "saved");
  else if (sent.size || status.className || Object.values(reply.answers).some(Boolean)) say("Saved", "saved");
  return true;
}

function take(label, saved, sent, conflicts) {
  if (conflicts.includes(label) || inConflict(label)) {
    byId(`conflict-${label}`).hidden = false;
    byId(`conflict-${label}`).querySelector("pre").textContent = saved || "(nothing)";
  } else if (sent.has(label)) {
    if (unsaved.get(label).text === sent.get(label)) forget(label);
    else unsaved.get(label).over = [saved], keep(label);
  } else if (unsaved.has(label)) {
    return; // typed while the request was under way, without seeing this answer
  } else if (saved !== savedField(label).value) {
    write(label, saved);
  }
  savedField(label).value = saved;
}

form.addEventListener("input", ({ target }) => labels.includes(target.name) && edit(target.name));

// A file that was only chosen would look saved.
form.addEventListener("change", ({ target }) => target.files?.length && form.requestSubmit(byId("upload")));

form.addEventListener("click", ({ target }) => {
  const { keep: choice, label } = target.dataset;
  if (!choice) return;
  byId(`conflict-${label}`).hidden = true;
  forget(label);
  if (choice === "mine") edit(label);
  else write(label, savedField(label).value);
  fields(label)[0].focus();
  save();
});

// The form goes only once everything is saved, so that a lost connection never empties the page.
form.addEventListener("submit", async (event) => {
  if (leaving) return;
  event.preventDefault();
  const button = event.submitter;
  const before = labels.map(read).join("\0");
  if (!(await save())) return refusal || say("Not sent: no word from the server. Try again in a moment.", "failed");
  if (unsaved.size) return;
  if (labels.map(read).join("\0") !== before) return say("Another tab changed your answers. Check them first.", "failed");
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
  leaving = true;
  form.requestSubmit(button);
  leaving = false;
});

addEventListener("beforeunload", (event) => unsaved.size && !refusal && event.preventDefault());
for (const event of ["online", "focus"]) addEventListener(event, save);
addEventListener("pageshow", (event) => event.persisted && save());
document.addEventListener("visibilitychange", save);

byId("save").hidden = true;
for (const actions of form.querySelectorAll(".conflict .actions")) actions.hidden = false;
for (const label of labels) {
  const [field] = fields(label);
  const typedEarly = fields(label).some((each) => (isOption(each) ? each.checked !== each.defaultChecked : field.value !== field.defaultValue));
  const kept = stored(label, (_, value) => value);
  if (inConflict(label) || typedEarly) {
    edit(label);
  } else if (kept) {
    write(label, kept.text);
    unsaved.set(label, kept);
  }
}
if (unsaved.size) save();

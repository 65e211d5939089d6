// Saves answers as they are typed. What the server has not confirmed waits in this browser.
const fields = (name) => [...document.querySelectorAll(`#answers [name="${name}"]`)];
const savedField = (label) => fields(`was-${label}`)[0];
const labels = (within = document) => [...within.querySelectorAll('[name^="was-"]')].map((field) => field.name.slice(4));
const isOption = (field) => field.type !== "textarea";
const inConflict = (label) => !byId(`conflict-${label}`).hidden;
const isTooLong = (label) => unsaved.get(label)?.text.length > settings().longest;
const keyOf = (label) => draftKey("linquiz:web:1", settings(), label);

// By label: the text, and every answer that it may replace. There are several when a reply is lost.
const unsaved = new Map();
const adopted = new WeakSet(); // the boxes that have been given their drafts
const lost = new Map(); // by label, text that can no longer be sent
let saveTimer, saves = Promise.resolve();

function read(label) {
  const given = fields(label).filter((field) => !isOption(field) || field.checked);
  return given.map((field) => field.value).join(", ");
}

function write(label, text) {
  for (const field of fields(label)) {
    if (isOption(field)) field.checked = text.toUpperCase().split(/[\s,]+/).includes(field.value);
    else field.value = text;
    field.dispatchEvent(new Event("replaced", { bubbles: true }));
  }
}

function stored(key, action, storage = "localStorage") {
  try {
    return action(window[storage], JSON.parse(window[storage].getItem(key)));
  } catch {
    return null; // with no storage, the warning on leaving is all that is left
  }
}

function keep(label, text, over) {
  const key = keyOf(label);
  unsaved.set(label, { text, over, key });
  stored(key, (storage) => storage.setItem(key, JSON.stringify({ text, over })));
}

function forget(label) {
  const { text, key } = unsaved.get(label);
  stored(key, (storage, kept) => kept?.text === text && storage.removeItem(key)); // not another tab's
  unsaved.delete(label);
}

function edit(label) {
  keep(label, read(label), unsaved.get(label)?.over ?? [savedField(label).value]);
  trouble.button = "";
  report();
  saveSoon(timeToChange() < 5000 ? 100 : 1000);
}

function saveSoon(delay) {
  saveTimer ??= setTimeout(save, delay);
}

// One request at a time, so that replies cannot cross.
function save() {
  clearTimeout(saveTimer);
  saveTimer = undefined;
  return (saves = saves.then(exchange).finally(report).catch(reportError));
}

async function exchange() {
  const form = byId("answers");
  if (!form) return;
  const edits = {}, sent = new Map(), sentAt = Date.now();
  for (const [label, { text, over }] of unsaved) {
    if (inConflict(label) || isTooLong(label)) continue;
    edits[label] = { text: text.toWellFormed?.() ?? text, over };
    sent.set(label, text);
    keep(label, text, [...new Set([...over, text])]);
  }
  const slow = setTimeout(() => ((trouble.saving ||= `${NO_WORD} ${WILL_RETRY}`), report()), 4000);
  let response, reply;
  try {
    response = await fetch(form.dataset.save, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ sheet: fields("sheet")[0].value, edits }),
      signal: AbortSignal.timeout(15000),
    });
    reply = await response.json();
  } catch {
    // Tried again below.
  }
  clearTimeout(slow);
  if (form !== byId("answers")) return; // the page has been replaced meanwhile
  trouble.refusal = ([403, 404, 409].includes(response?.status) && reply?.error) || "";
  if (trouble.refusal) return response.status === 409 && refreshSoon(1500 * Math.random());
  if (!reply?.answers) {
    trouble.saving = unsaved.size ? (reply?.error ?? `${NO_WORD} ${WILL_RETRY}`) : "";
    return unsaved.size && saveSoon(Math.min(2000 + 2000 * Math.random(), Math.max(300, timeToChange() / 3)));
  }
  trouble.saving = "";
  facts = reply;
  setClock(sentAt);
  for (const label of labels()) take(label, reply.answers[label], sent, reply.conflicts);
  if (reply.version !== shownVersion && !isSending()) refreshSoon(0);
}

function take(label, saved, sent, conflicts) {
  if (conflicts.includes(label) || inConflict(label)) {
    byId(`conflict-${label}`).hidden = false;
    byId(`conflict-${label}`).querySelector("pre").textContent = saved || "(nothing)";
  } else if (sent.has(label) && unsaved.has(label)) {
    if (unsaved.get(label).text === sent.get(label)) forget(label);
    else keep(label, unsaved.get(label).text, [saved]);
  } else if (unsaved.has(label)) {
    return; // typed while the request was under way, without seeing this answer
  } else if (saved !== savedField(label).value) {
    write(label, saved);
  }
  savedField(label).value = saved;
}

// Puts unsent text back into new boxes, and shows any whose box has gone.
function adoptDrafts() {
  for (const [label, draft] of unsaved) {
    if (savedField(label) && draft.key === keyOf(label)) continue;
    unsaved.delete(label);
    if (draft.text.trim() !== facts.answers[label]) lost.set(label, draft.text);
  }
  for (const label of Object.keys(facts.answers)) {
    const kept = unsaved.get(label) ?? stored(keyOf(label), (_, value) => value);
    if (savedField(label)) adopt(label, kept);
    else if (kept && kept.text.trim() !== facts.answers[label]) lost.set(label, kept.text);
  }
  byId("lost").hidden = !lost.size;
  byId("lost").querySelector("pre").textContent = [...lost].map(([label, text]) => `${label}: ${text}`).join("\n");
  trouble.refusal = "";
  if (unsaved.size) saveSoon(0);
}

function adopt(label, kept) {
  if (adopted.has(savedField(label))) return;
  adopted.add(savedField(label));
  const isTyped = (field) => (isOption(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue);
  if (fields(label).some(isTyped) || "unsaved" in savedField(label).dataset) {
    keep(label, read(label), kept?.over ?? [savedField(label).value]);
  } else if (kept) {
    write(label, kept.text);
    keep(label, kept.text, kept.over);
    lost.delete(label);
    trouble.saving ||= "sending what you typed before…";
  }
}

document.addEventListener("input", ({ target }) => target.name && savedField(target.name) && edit(target.name));

document.addEventListener("click", ({ target }) => {
  const { keep: choice, label } = target.dataset;
  if (!choice) return;
  byId(`conflict-${label}`).hidden = true;
  forget(label);
  if (choice === "mine") edit(label);
  else write(label, savedField(label).value);
  fields(label)[0].focus();
  save();
});

addEventListener("beforeunload", (event) => (unsaved.size || chosen.size) && !trouble.refusal && event.preventDefault());
for (const event of ["online", "focus"]) addEventListener(event, save);
addEventListener("pageshow", (event) => event.persisted && save());
document.addEventListener("visibilitychange", save);

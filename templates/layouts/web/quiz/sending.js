// Sends the form's buttons and files without leaving the page, so that a lost connection loses nothing.
const chosen = new Map(); // by slot: the promise of a file that the server does not have yet
const CHOSEN_KEY = `linquiz:web:chosen:${settings().draft}`;
let sending = 0, uploadTimer;

const isSending = () => sending > 0;
const tooLarge = (file) => `Not saved: ${file.name} ${settings().tooLarge}`;

function formWith(entries) {
  const body = new FormData();
  for (const [name, value] of [["sheet", fields("sheet")[0].value], ...entries]) body.append(name, value);
  return body;
}

// What the student saw when they pressed the button. The server refuses if it has anything else.
function asShown(within) {
  const texts = labels(within).map((label) => [label, unsaved.get(label)?.text ?? savedField(label).value]);
  const attempts = [...within.querySelectorAll('[name^="left"]')].map((field) => [field.name, field.value]);
  return [...texts, ...texts.map(([label, text]) => [`was-${label}`, text]), ...attempts];
}

async function press(button) {
  const problem = button.closest("[data-problem]");
  const within = problem ?? document;
  const isRemoval = button.name === "remove";
  const body = formWith([[button.name, button.value], ["scripted", ""], ...(isRemoval ? [] : asShown(within))]);
  const isWaiting = () => !isRemoval && labels(within).some((label) => unsaved.has(label));
  trouble.button = "";
  if (isRemoval) settle(button.value, "");
  if (isWaiting()) await save();
  await pageRequests;
  if (isWaiting() || (chosen.size && (!problem || problem.querySelector('[href="#code"]')))) {
    throw new Error("your answers had not all been saved.");
  }
  const isBehind = facts.version !== shownVersion;
  const status = await inTurn(() => fetchPage(body));
  if (!problem && !isRemoval) byId("summary").focus(), scrollTo(0, 0);
  if (isBehind && problem) refreshSoon(0);
  if (status === 409) save();
}

document.addEventListener("submit", async (event) => {
  const button = event.submitter;
  if (event.target.id !== "answers") return;
  event.preventDefault();
  if (!button || button.value === "save") return save();
  if (button.ariaBusy === "true") return;
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
  button.ariaBusy = "true";
  sending += 1;
  try {
    await press(button);
  } catch (error) {
    trouble.button = `That did not go through: ${error.message} Press it again in a moment.`;
    if (facts.version !== shownVersion) refreshSoon();
  }
  sending -= 1;
  button.ariaBusy = null;
  report();
});

// A file goes as soon as it is chosen. It is read at once, in case it is edited while it waits.
document.addEventListener("change", ({ target: input }) => {
  const file = input.files?.[0];
  if (!file) return;
  if (file.size > settings().largest) return settle(input.name, tooLarge(file));
  chosen.set(input.name, file.arrayBuffer().then((bytes) => new File([bytes], file.name)));
  noteChosen();
  report();
  upload();
});

function upload() {
  clearTimeout(uploadTimer);
  return inTurn(async () => {
    for (const [slot, waiting] of chosen) {
      const file = await waiting.catch(() => null);
      if (!file || !fields(slot).length) {
        settle(slot, `Not saved: your ${slot} could not be sent.`);
        continue;
      }
      try {
        const status = await fetchPage(formWith([["action", "save"], [slot, file]]), 120);
        const why = { 409: byId("notes").querySelector("p")?.textContent, 413: tooLarge(file) }[status];
        if (chosen.get(slot) === waiting) settle(slot, why ?? "");
      } catch (error) {
        trouble.uploading = `${file.name} has not been sent: ${error.message} ${WILL_RETRY}`;
        uploadTimer = setTimeout(upload, 5000);
        return report();
      }
    }
  });
}

// The slot's file has been taken or, if there is a `why`, will not be.
function settle(slot, why) {
  chosen.delete(slot);
  for (const input of fields(slot)) input.value = "";
  Object.assign(trouble, { uploading: "", file: why });
  noteChosen();
  report();
}

// A file does not outlive a reload, so the warning must.
function noteChosen() {
  stored(CHOSEN_KEY, (storage) => storage.setItem(CHOSEN_KEY, JSON.stringify([...chosen.keys()])), "sessionStorage");
}

for (const slot of stored(CHOSEN_KEY, (_, slots) => slots, "sessionStorage") ?? []) {
  trouble.file = `Not saved: your last ${slot} may not have reached the server. Choose it again.`;
}
addEventListener("online", upload);

// The steps of LTI that need a script: the platform's storage, a reply's form, and closing.
const PATIENCE = 1500; // milliseconds, for a platform's page to answer

// Resolves to the answer that `target` gives from `origin`. Rejects on an error, or on silence.
function ask(target, origin, message) {
  const id = crypto.randomUUID();
  return new Promise((resolve, reject) => {
    setTimeout(reject, PATIENCE);
    addEventListener("message", ({ data, origin: from }) => {
      const isAnswer = data?.message_id === id && data.subject === `${message.subject}.response`;
      if (isAnswer && (origin === "*" || from === origin)) (data.error ? reject : resolve)(data);
    });
    target.postMessage({ ...message, message_id: id }, origin);
  });
}

// The window that stores values. Blackboard names it only when asked.
async function storageWindow(name) {
  if (!name) {
    const { supported_messages } = await ask(parent, "*", { subject: "lti.capabilities" });
    name = supported_messages.find((each) => each.subject === "lti.put_data").frame ?? "_parent";
  }
  return name === "_parent" ? parent : parent.frames[name];
}

async function useStorage(form) {
  const { origin, frame, onward } = form.dataset;
  const target = await storageWindow(frame), key = `linquiz-${form.state.value}`;
  if (onward) {
    await ask(target, origin, { subject: "lti.put_data", key, value: form.proof.value });
    location.replace(onward);
  } else {
    form.proof.value = (await ask(target, origin, { subject: "lti.get_data", key })).value ?? "";
    form.submit();
  }
}

const newTab = document.getElementById("new-tab");
if (newTab) {
  newTab.hidden = true;
  useStorage(document.getElementById("storage")).catch(() => (newTab.hidden = false));
}
document.getElementById("chosen")?.submit();
if (document.getElementById("registered")) {
  (opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
}

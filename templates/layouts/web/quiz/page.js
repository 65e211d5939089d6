// Brings the page up to date in place, so that the student keeps their place and their typing.
//
// An element with data-shape is replaced only when its shape changes, as when a problem closes.
// One with data-live has its content replaced. If that is "reply", only a button's reply does so.
const byId = (id) => document.getElementById(id);
const settings = () => byId("quiz").dataset;

let facts; // the server's latest word: see page_facts in grader/web/sheets.py
let shownVersion;
let pageRequests = Promise.resolve();
let refreshTimer;

// Requests for pages go one at a time, but apart from saves, which must never wait for them.
function inTurn(work) {
  const done = pageRequests.then(work);
  pageRequests = done.catch(() => {});
  return done;
}

// Resolves to the reply's status, or throws with words for the student.
async function fetchPage(body, seconds = 30) {
  const sentAt = Date.now();
  let response, page;
  try {
    const signal = AbortSignal.timeout(1000 * seconds);
    response = await fetch(settings().address, { method: body ? "POST" : "GET", body, signal });
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    throw new Error(NO_WORD);
  }
  if (response.status === 413) return response.status; // perhaps from a proxy, and so not one of our pages
  const fresh = page.getElementById("quiz")?.dataset, { shape, draft } = settings();
  if (!fresh) throw new Error(page.querySelector("h1 + p")?.textContent ?? NO_WORD);
  if (response.status >= 500) throw new Error(page.querySelector("[role=alert] p").textContent.replace(/^Not saved: /, ""));
  if ("brief" in fresh && fresh.shape !== shape) return fetchPage();
  replaceChanged(page, Boolean(body));
  if (fresh.draft !== draft) byId("new-sheet").hidden = false, byId("summary").focus();
  pageChanged(sentAt);
  return response.status;
}

function replaceChanged(page, isReply) {
  const { id, selectionStart, selectionEnd } = document.activeElement;
  const top = scrollY;
  for (const fresh of page.querySelectorAll("[data-shape], [data-live]")) {
    const old = byId(fresh.id);
    if (!old || old === fresh) continue;
    if ("shape" in fresh.dataset) {
      if (old.dataset.shape !== fresh.dataset.shape) old.replaceWith(fresh);
    } else if (old.innerHTML !== fresh.innerHTML && (isReply || fresh.dataset.live !== "reply")) {
      old.replaceChildren(...fresh.childNodes);
    }
  }
  if (id && document.activeElement.id !== id) {
    scrollTo(0, top);
    const focused = byId(id) ?? byId(id.replace("check", "checked"));
    focused?.focus({ preventScroll: true });
    if (focused?.matches("textarea")) focused.setSelectionRange(selectionStart, selectionEnd);
  }
}

function pageChanged(sentAt) {
  facts = JSON.parse(byId("facts").textContent);
  shownVersion = facts.version;
  setClock(sentAt);
  adoptDrafts();
  report();
  if (byId("being-marked")) refreshSoon();
}

function refreshSoon(delay = 2000) {
  refreshTimer ??= setTimeout(async () => {
    const isDone = await inTurn(() => fetchPage()).catch(() => false);
    refreshTimer = undefined;
    if (!isDone || byId("being-marked")) refreshSoon(2000 + 2000 * Math.random());
  }, delay);
}

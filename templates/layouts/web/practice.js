{% include "web/preview.js" %}

// Keeps what is typed in the page's address, so that Back and a reload bring it back.
const form = document.getElementById("answers");
const remember = () => history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
let rememberTimer;

form.addEventListener("input", () => {
  clearTimeout(rememberTimer);
  rememberTimer = setTimeout(remember, 400); // Safari refuses more than a few a second
});
form.addEventListener("change", remember);

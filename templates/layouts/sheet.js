"use strict";
{% include "drafts.js" %}
(() => {
  const byId = (id) => document.getElementById(id);
  const form = byId("answers");
  const fields = [...form.querySelectorAll("[name]")];
  const labels = [...new Set(fields.map((field) => field.name))];
  const blank = byId("file").textContent;
  const say = (text) => (byId("status").textContent = text);
  const isOption = (field) => field.type !== "textarea";

  // A sheet outside any quiz has no code, so its problems tell it from the next.
  const checksum = (text) => [...text].reduce((sum, c) => (sum * 31 + c.codePointAt(0)) | 0, 0);
  const hasCode = JSON.parse(form.dataset.draft)[2];
  const problems = hasCode ? "" : checksum(form.textContent);
  const sheet = { ...form.dataset, draft: `${form.dataset.draft}${problems}` };
  const key = (label) => draftKey("linquiz:1", sheet, label);

  const answerTo = (label) =>
    fields
      .filter((field) => field.name === label && (!isOption(field) || field.checked))
      .map((field) => field.value)
      .join(", ");

  function file() {
    return blank.replace(/^(\w+): *$/gm, (line, label) => {
      const answer = answerTo(label).trim();
      return answer ? `${label}: ${answer.replace(/\r\n|[\n\r\u2028\u2029]/g, "\n    ")}` : line;
    });
  }

  function refresh() {
    const answered = labels.filter((label) => answerTo(label).trim()).length;
    byId("progress").textContent = labels.length ? `${answered} of ${labels.length} answered` : "";
    byId("file").textContent = file();
  }

  function withStorage(action) {
    try {
      action();
    } catch {
      say("This browser keeps no draft. Save your answers before you close the page.");
    }
  }

  function restore() {
    withStorage(() => {
      for (const field of fields) {
        const kept = localStorage.getItem(key(field.name));
        if (kept === null) continue;
        if (isOption(field)) field.checked = kept.split(", ").includes(field.value);
        else if (field.value !== kept) field.value = kept;
      }
    });
    refresh();
  }

  // Each answer is stored by itself, so that a second tab never undoes the first.
  form.addEventListener("input", ({ target }) => {
    say("");
    withStorage(() => localStorage.setItem(key(target.name), answerTo(target.name)));
    refresh();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("storage", restore);

  byId("save").addEventListener("click", () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([file()], { type: "text/plain;charset=utf-8" }));
    link.download = "answers.txt";
    link.click();
    say("Look for answers.txt in your downloads, and hand it in.");
  });

  byId("copy").addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(file());
      say("Copied. Paste it where you hand in.");
    } catch {
      byId("preview").open = true;
      getSelection().selectAllChildren(byId("file"));
      say("This browser would not copy. The text is selected below: copy it from there.");
    }
  });

  byId("actions").hidden = false;
  byId("preview").open = false;
  restore();
})();

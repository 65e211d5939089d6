// The quiz page's script, in one file, so that a bad connection never leaves half of it.
{% include "drafts.js" %}
{% include "web/preview.js" %}
{% include "web/quiz/page.js" %}
{% include "web/quiz/status.js" %}
{% include "web/quiz/saving.js" %}
{% include "web/quiz/sending.js" %}
{% include "web/quiz/clock.js" %}

document.documentElement.classList.add("scripted");
pageChanged(performance.timeOrigin + (performance.getEntriesByType("navigation")[0]?.requestStart ?? 0));

// On a timeline's page: showing only the events of one kind, or those with some words.
"use strict";

(() => {
  const { compareText, counted, folded, make } = Atlas.dom;
  const events = [...document.querySelectorAll(".timeline li")];
  if (!events.length) return;
  const texts = new Map(events.map((event) => [event, folded(event.querySelector("p").textContent)]));
  const kinds = [...new Set(events.map((event) => event.dataset.kind))].sort(compareText);
  const option = (words, value = words) => make("option", { value }, words);
  const words = make("input", { type: "search", "aria-label": "Find in the events", placeholder: "Find" });
  const kind = make("select", { "aria-label": "Kind of event" }, option("Every kind", ""));
  kind.append(...kinds.map((each) => option(each)));
  const count = make("span", { class: "soft", role: "status" });

  function sift() {
    const wanted = folded(words.value);
    for (const event of events) {
      event.hidden = !texts.get(event).includes(wanted) || ![event.dataset.kind, ""].includes(kind.value);
    }
    for (const century of document.querySelectorAll(".century")) {
      century.hidden = !century.querySelector("li:not([hidden])");
    }
    count.textContent = counted(events.filter((event) => !event.hidden).length, "event");
  }

  // A link to a cause must reach it, even if it has been sifted out.
  addEventListener("click", ({ target }) => {
    if (!target.closest(".causes a")) return;
    words.value = kind.value = "";
    sift();
  });
  words.oninput = kind.onchange = sift;
  document.querySelector(".heading").after(make("div", { class: "sifter" }, words, kind, count));
  addEventListener("pageshow", sift); // by then Back has put the words in the fields again
  sift();
})();

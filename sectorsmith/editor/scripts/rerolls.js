// Rerolls side by side. Each card lists only the facts in which the cards differ.

import { button, capitalised, chips, complain, dialog, help, make, row } from "./parts.js";
import { ask, change } from "./server.js";

// With every part rolled again nearly all differs, so the cards show only these.
const HEADLINES = ["uwp", "people", "zone", "bases", "pbg", "trade_codes", "stars", "description"];

function inWords(value) {
  if (Array.isArray(value)) return value.map(inWords).join(", ") || "none";
  if (value && typeof value === "object") return Object.values(value).map(inWords).join(" ");
  return typeof value === "boolean" ? ["no", "yes"][Number(value)] : String(value ?? "none");
}

function facts(candidate, fields) {
  const isDigit = ({ kind, choices }) => kind === "choice" && choices[0][1].includes(" – ");
  const places = candidate.places?.map(({ title, uwp }) => [title, uwp].join(" ").trim());
  return [
    ...fields
      .filter((field) => !isDigit(field) && !["name", "bodies"].includes(field.key))
      .map(({ key, label }) => [label, inWords(candidate.shown?.[key])]),
    ["Places", inWords(places)],
  ];
}

/** `form` is the subject's own, which knows its fields. */
export function compareRerolls(form) {
  const { subject } = form;
  const { fields, title } = form.data;
  const parts = fields.find(({ key }) => key === "reroll").fields.map(({ key }) => [key, capitalised(key)]);
  const part = chips("Roll again", "radio", [["", "Everything"], ...parts], [""]);
  const cards = make("div", { class: "cards" });
  let [first, next, latest] = [0, 0, 0];

  function card(candidate, differing) {
    const { count, reroll, isPresent, error, picture, week } = candidate;
    const take = async () => {
      await change("set", `Reroll ${title}`, { subject, values: { reroll } });
      opened.close();
    };
    const drawing = picture
      ? make("img", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(picture)}` })
      : "";
    const pick = button(isPresent ? "As it is" : "Take this one", take, { class: "main" });
    pick.disabled = Boolean(isPresent || error);
    const heading = make("h3", {}, count ? `Reroll ${count}` : "First roll");
    const body = error
      ? [help(error)]
      : [make("b", {}, candidate.title), drawing, Atlas.parts.items([...differing, ...week])];
    return make("article", {}, heading, pick, ...body);
  }

  async function show(from) {
    const turn = ++latest;
    cards.ariaBusy = true;
    const found = await ask("rerolls", { subject, part: part.chosen()[0], first: from });
    if (turn !== latest) return;
    [first, next] = [from, from + found.length];
    const listed = fields.filter(({ key }) => part.chosen()[0] || HEADLINES.includes(key));
    const told = found.map((each) => facts(each, listed));
    const good = told.filter((_, at) => !found[at].error);
    const differs = ([label], at) =>
      (label !== "Places" || part.chosen()[0] === "places") &&
      good.some((each) => each[at][1] !== good[0][at][1]);
    cards.replaceChildren(...found.map((each, at) => card(each, told[at].filter(differs))));
    cards.ariaBusy = false;
    earlier.disabled = !first;
  }

  part.element.onchange = () => show(0).catch(complain);
  const earlier = button("Earlier", () => show(Math.max(0, 2 * first - next)));
  const note = help("Facts that you have set yourself stay as they are.");
  const paging = row(
    earlier,
    button("More rerolls", () => show(next)),
    note,
  );
  const opened = dialog(`Rerolls of ${title}`, "wide", part.element, paging, cards);
  return show(0);
}

// Entries that stand in a list, such as labels and stops: the list itself, and a dialog for one of them.

import { control, givenValues, labelled, placeMessage, same } from "./fields.js";
import { button, complain, dialog, help, make, oneAtATime, row } from "./parts.js";
import { ask, askerInOrder, change } from "./server.js";

/** Opens a form for the entry `old`, or else for a new one that starts from `values`. */
export async function editEntry(table, noun, { old = null, values = old, keys, onSaved } = {}) {
  const all = (await ask("entries", table)).fields;
  const fields = keys ? keys.map((key) => all.find((field) => field.key === key)) : all;
  const indexOf = (key) => fields.findIndex((field) => field.key === key);
  const controls = fields.map((field) => control(field, values?.[field.key]));
  const elements = fields.map((field, at) => labelled(field, controls[at]));
  const message = make("p", { class: "message", role: "alert" });
  const save = make("button", { class: "main" }, old ? "Save" : `Add ${noun}`);
  const form = make("form", {}, make("div", { class: "fields" }, ...elements), row(save));
  const opened = dialog(`${old ? "Change" : "New"} ${noun}`, "entry", form);
  (controls.find((each, at) => fields[at].required && each.read() === null) ?? controls[0]).element.focus();
  const atFirst = controls.map((each) => each.read());

  // An empty list or a `false` may mean something, so a key that was not changed goes back as it came.
  function entered() {
    const isChanged = (at) => at >= 0 && !same(controls[at].read(), atFirst[at]);
    const kept = Object.entries(old ?? {}).filter(([key]) => !isChanged(indexOf(key)));
    return { ...givenValues(fields, controls), ...Object.fromEntries(kept) };
  }

  function refuse(words, [key, ...inside] = []) {
    message.textContent = words;
    if (indexOf(key) < 0) form.append(message);
    else placeMessage(message, controls[indexOf(key)], inside);
    message.scrollIntoView({ block: "center" });
  }

  const send = oneAtATime(async () => {
    const given = entered();
    const missing = fields.find(({ key, required }) => required && !(key in given));
    if (missing) return refuse("This is needed.", [missing.key]);
    try {
      await change("replace", `${old ? "Change" : "Add"} ${noun}`, { table, old, new: given });
    } catch (error) {
      return opened.open ? refuse(error.message, error.path) : complain(error);
    }
    opened.close();
    onSaved?.(given).catch(complain);
  });
  form.onsubmit = (event) => {
    event.preventDefault();
    send();
  };
}

/** A list of a table's entries, the latest first, each with `words(entry)` and buttons to change it. */
export function entryList(table, noun, words, { test = () => true, keys } = {}) {
  const element = make("div");
  const askInOrder = askerInOrder();
  const item = (old) =>
    make(
      "li",
      {},
      make("span", {}, words(old), ...Atlas.parts.hiddenTag(old)),
      button("Change", () => editEntry(table, noun, { old, keys })),
      button("×", () => change("replace", `Delete ${noun}`, { table, old }), {
        "aria-label": `Delete ${noun}`,
      }),
    );
  return {
    element,
    async refresh() {
      const answer = await askInOrder("entries", table);
      if (!answer) return;
      const entries = answer.entries.filter(test).reverse();
      element.replaceChildren(
        entries.length ? make("ul", { class: "listed" }, ...entries.map(item)) : help("None yet."),
      );
    },
  };
}

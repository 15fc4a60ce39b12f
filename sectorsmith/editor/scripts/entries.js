// Entries that stand in a list, such as labels and stops: the list itself, and a dialog for one of them.

import { control, givenValues, labelled } from "./fields.js";
import { button, dialog, help, make, row } from "./parts.js";
import { ask, change } from "./server.js";

/** Opens a form for the entry `old`, or else for a new one that starts from `values`. */
export async function editEntry(table, noun, { old = null, values = old, keys, onSaved } = {}) {
  const all = (await ask("entries", table)).fields;
  const fields = keys ? keys.map((key) => all.find((field) => field.key === key)) : all;
  const controls = fields.map((field) => control(field, values?.[field.key]));
  const elements = fields.map((field, at) => labelled(field, controls[at]));
  const message = make("p", { class: "message", role: "alert" });
  const save = make("button", { class: "main" }, old ? "Save" : `Add ${noun}`);
  const form = make("form", {}, make("div", { class: "fields" }, ...elements), row(save));
  const opened = dialog(`${old ? "Change" : "New"} ${noun}`, "entry", form);
  (controls.find((each, at) => fields[at].required && each.read() === null) ?? controls[0]).element.focus();

  form.onsubmit = async (event) => {
    event.preventDefault();
    const unshown = Object.entries(old ?? {}).filter(([key]) => !fields.some((field) => field.key === key));
    const given = { ...givenValues(fields, controls), ...Object.fromEntries(unshown) };
    try {
      const missing = fields.find(({ key, required }) => required && !(key in given));
      if (missing) throw Object.assign(new Error("This is needed."), { key: missing.key });
      await change("replace", `${old ? "Change" : "Add"} ${noun}`, { table, old, new: given });
      opened.close();
      onSaved?.(given);
    } catch (error) {
      message.textContent = error.message;
      (elements[fields.findIndex(({ key }) => key === error.key)] ?? form).append(message);
      message.scrollIntoView({ block: "center" });
    }
  };
}

/** A list of a table's entries, the latest first, each with `words(entry)` and buttons to change it. */
export function entryList(table, noun, words, { test = () => true, keys } = {}) {
  const element = make("div");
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
      const entries = (await ask("entries", table)).entries.filter(test).reverse();
      element.replaceChildren(
        entries.length ? make("ul", { class: "listed" }, ...entries.map(item)) : help("None yet."),
      );
    },
  };
}

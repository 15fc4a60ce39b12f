// A control for each shape that shapes.py describes: its `element`, and `read()`, which is null for a blank.
// One that holds others has `partAt(step)`, for an index or a key of what it reads.

import { button, chips, make } from "./parts.js";

export const same = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);

function input(type, shape, value, convert = (text) => text) {
  const element = make("input", { type, autocomplete: "off" });
  element.value = value ?? "";
  if (shape.hint) element.title = shape.hint;
  return { element, read: () => (element.value.trim() ? convert(element.value.trim()) : null) };
}

function textarea(text, convert) {
  const element = make("textarea", { rows: 2 });
  element.value = text;
  return { element, read: () => convert(element.value.trim()) };
}

export function labelled(shape, { element }) {
  const isPlain = element.matches("input, select, textarea");
  const words = make(isPlain ? "label" : "span", { class: "name" }, shape.label);
  if (isPlain) words.htmlFor = element.id = crypto.randomUUID();
  else Object.assign(element, { role: "group", ariaLabel: shape.label });
  return make("div", { class: `field kind-${shape.kind}${shape.secret ? " secret" : ""}` }, words, element);
}

/** Rows that can be added and taken out. `rowOf` makes the control of one. */
function rows(values, rowOf) {
  const controls = [];
  const holder = make("div");
  const add = (value) => {
    const made = rowOf(value);
    const remove = () => {
      controls.splice(controls.indexOf(made), 1);
      item.remove();
      holder.dispatchEvent(new Event("change", { bubbles: true }));
    };
    const item = make(
      "div",
      { class: "item" },
      made.element,
      button("×", remove, { "aria-label": "Take out" }),
    );
    controls.push(made);
    return holder.appendChild(item);
  };
  values.forEach(add);
  const more = button("Add", () => add(null).querySelector("input, select, textarea").focus());
  const filled = () => controls.filter((each) => each.read() !== null);
  const read = () => filled().map((each) => each.read());
  return { element: make("div", {}, holder, more), read, partAt: (index) => filled()[index] };
}

const CONTROLS = {
  text: (shape, value) => input("text", shape, value),
  colour: (shape, value) => input(value ? "color" : "text", shape, value, (text) => text.toUpperCase()),
  prose: (_, value) => textarea(value ?? "", (text) => text || null),

  // What is not a number is sent as it was typed, so that the server says what is allowed.
  number(shape, value) {
    const made = input("text", shape, value, (text) => (Number.isFinite(Number(text)) ? Number(text) : text));
    made.element.inputMode = shape.least >= 0 ? "decimal" : "text";
    return made;
  },

  choice({ choices }, value) {
    const all = choices.some(([each]) => each === value)
      ? choices
      : [[value ?? null, value ?? ""], ...choices];
    const element = make("select", {}, ...all.map(([, words]) => make("option", {}, String(words))));
    element.selectedIndex = all.findIndex(([each]) => each === (value ?? null));
    return { element, read: () => all[element.selectedIndex][0] };
  },

  switch(_, value) {
    const element = Object.assign(make("input", { type: "checkbox" }), { checked: Boolean(value) });
    return { element, read: () => element.checked };
  },

  set({ choices }, value) {
    const { element, chosen } = chips("", "checkbox", choices, value ?? []);
    return { element, read: chosen };
  },

  list({ item }, value) {
    if (item.kind !== "text") return rows(value ?? [], (each) => control(item, each));
    const lines = (text) => text.split("\n").flatMap((line) => line.trim() || []);
    const made = textarea([value ?? []].flat().join("\n"), lines);
    made.element.placeholder = "One on each line";
    return made;
  },

  pairs({ item }, value) {
    const fields = [
      { key: "key", label: "Code", kind: "text", required: true },
      { ...item, key: "value", label: "Value", required: true },
    ];
    const pairs = Object.entries(value ?? {}).map(([key, each]) => ({ key, value: each }));
    const { element, read } = rows(pairs, (pair) => control({ kind: "table", fields }, pair));
    const whole = () => read().filter((pair) => pair.key && "value" in pair);
    return { element, read: () => Object.fromEntries(whole().map((pair) => [pair.key, pair.value])) };
  },

  table({ fields, short }, value) {
    const values = typeof value === "string" ? { [short]: value } : (value ?? {});
    const controls = fields.map((field) => control(field, values[field.key]));
    const made = (test) => fields.flatMap((each, at) => (test(each) ? labelled(each, controls[at]) : []));
    const isLong = fields.length > 4 && fields.some((each) => each.required);
    const isRare = (field) => isLong && !field.required && field.key !== "name";
    const element = make("div", { class: "fields" }, ...made((field) => !isRare(field)));
    if (isLong) {
      const rare = make("div", { class: "fields" }, ...made(isRare));
      element.append(make("details", {}, make("summary", {}, "More"), rare));
    }
    const read = () => {
      const given = givenValues(fields, controls);
      const keys = Object.keys(given);
      if (keys.length === 1 && keys[0] === short) return given[short];
      return keys.length ? given : null;
    };
    return { element, read, partAt: (step) => controls[fields.findIndex(({ key }) => key === step)] };
  },
};

export const control = (shape, value) => CONTROLS[shape.kind](shape, value);

/** Puts a message under the innermost field that the path leads to, and opens the group that holds it. */
export function placeMessage(message, outer, [step, ...rest] = []) {
  const inner = outer.partAt?.(step);
  outer.element.closest("details")?.setAttribute("open", "");
  if (inner) placeMessage(message, inner, rest);
  else outer.element.closest(".field, .item").append(message);
}

/** The keys that these controls give, without those that are blank, off or empty. */
export function givenValues(fields, controls) {
  const isGiven = (value) => !["null", "false", "[]", "{}"].includes(JSON.stringify(value));
  const pairs = fields.map(({ key }, at) => [key, controls[at].read()]);
  return Object.fromEntries(pairs.filter(([, value]) => isGiven(value)));
}

// The form of one subject. A field is saved as it is left, and follows the file unless it is being changed.

import { control, labelled, placeMessage, same } from "./fields.js";
import { button, complain, make, row } from "./parts.js";
import { act, askerInOrder } from "./server.js";

class Field {
  constructor(shape, reset) {
    this.shape = shape;
    this.message = make("p", { class: "message", role: "alert", id: crypto.randomUUID() });
    this.reset = button("↺", reset, {
      class: "reset",
      title: "Take this edit back",
      "aria-label": `Reset ${shape.label}`,
    });
  }

  get isDirty() {
    return Boolean(this.control) && !same(this.control.read(), this.saved);
  }

  /** `written` is what the files say, and `shown` what holds. */
  show(written, shown) {
    const value = written ?? shown;
    this.written = written ?? null;
    this.reset.hidden = this.written === null;
    if (!this.control || !(same(value, this.value) || same(value, this.saved))) {
      const [old, hadFocus] = [this.element, this.element?.contains(document.activeElement)];
      this.control = control(this.shape, value);
      this.control.element.setAttribute("aria-describedby", this.message.id);
      this.element = labelled(this.shape, this.control);
      this.element.dataset.key = this.shape.key;
      this.element.append(this.reset, this.message);
      this.saved = this.control.read();
      old?.replaceWith(this.element);
      if (hadFocus) this.control.element.focus();
    }
    this.value = value;
    this.element.classList.toggle("written", this.written !== null);
  }

  /** A switch that is turned off again loses its key, which is tidier than `false`. */
  toSave() {
    const value = this.control.read();
    return value === false && this.written === true ? null : value;
  }

  /** `inside` is the path to the part of the field that is at fault. */
  blame(inside, ...words) {
    this.message.replaceChildren(...words);
    this.control.element.ariaInvalid = true;
    placeMessage(this.message, this.control, inside);
  }

  clearBlame() {
    this.message.replaceChildren();
    this.control.element.ariaInvalid = false;
  }
}

export class SubjectForm {
  #fields = new Map();
  #ask = askerInOrder();

  /** `groups` gives the keys to put under each heading, in order. The last heading takes all the rest. */
  constructor(subject, { groups = { "": [] }, without = [] } = {}) {
    Object.assign(this, { subject, groups, without });
    this.element = make("form", { class: "subject", onsubmit: (event) => event.preventDefault() });
    this.element.onchange = () => this.#save();
  }

  /** Fetches the subject anew, and returns all that the server says of it. */
  async refresh() {
    const data = await this.#ask("form", this.subject);
    if (!data) return this.data;
    this.data = data;
    const isFirst = !this.#fields.size;
    for (const shape of data.fields.filter(({ key }) => !this.without.includes(key))) {
      if (isFirst) this.#fields.set(shape.key, new Field(shape, () => this.#reset(shape.key)));
      const field = this.#fields.get(shape.key);
      if (field && !field.isDirty) field.show(data.written[shape.key], data.shown[shape.key]);
    }
    if (isFirst) this.#layOut();
    return data;
  }

  #layOut() {
    const groups = Object.entries(this.groups);
    const placed = groups.flatMap(([, keys]) => keys);
    const rest = [...this.#fields.keys()].filter((key) => !placed.includes(key));
    for (const [at, [heading, keys]] of groups.entries()) {
      const own = [...keys, ...(at === groups.length - 1 ? rest : [])];
      const fields = make(
        "div",
        { class: "fields" },
        ...own.flatMap((key) => this.#fields.get(key)?.element ?? []),
      );
      if (!fields.children.length) continue;
      this.element.append(heading ? make("details", {}, make("summary", {}, heading), fields) : fields);
    }
  }

  async #reset(key) {
    const field = this.#fields.get(key);
    field.saved = field.control.read();
    field.clearBlame();
    const title = `Reset ${field.shape.label.toLowerCase()} of ${this.data.title}`;
    await act("change", { change: "set", title, subject: this.subject, values: { [key]: null } });
  }

  /** Sends every changed field, since some are valid only together. */
  async #save(overwrites = false) {
    let sent = []; // with each field's values as they were then, since it may be changed again meanwhile
    const request = () => {
      const fields = [...this.#fields.values()];
      for (const field of fields) field.clearBlame();
      sent = fields
        .filter((field) => field.isDirty)
        .map((field) => ({ field, value: field.control.read(), written: field.toSave() }));
      if (!sent.length) return false;
      const byKey = (pick) => Object.fromEntries(sent.map((each) => [each.field.shape.key, pick(each)]));
      const labels = sent.map(({ field }) => field.shape.label.toLowerCase()).join(", ");
      return {
        change: "set",
        title: `Set ${labels} of ${this.data.title}`,
        subject: this.subject,
        values: byKey(({ written }) => written),
        was: overwrites ? null : byKey(({ field }) => field.written),
      };
    };
    try {
      await act("change", request);
      for (const { field, value, written } of sent) Object.assign(field, { written, saved: value, value });
    } catch (error) {
      if (!this.element.isConnected) return complain(error);
      const [key, ...inside] = error.path ?? [];
      const field = this.#fields.get(key) ?? sent[0].field;
      const insist = error.isConflict && button("Save mine", () => this.#save(true));
      field.blame(
        inside,
        error.message,
        row(
          insist,
          button("Discard", () => this.#discard(field)),
        ),
      );
    }
  }

  #discard(field) {
    field.clearBlame();
    field.control = null; // so that a new one is made
    field.show(this.data.written[field.shape.key], this.data.shown[field.shape.key]);
    return this.refresh();
  }
}

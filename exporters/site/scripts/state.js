// All that the map shows is in the address after the #, so that it can be shared and Back undoes it.
"use strict";

Atlas.state = (() => {
  const read = () => new URLSearchParams(location.hash.slice(1));
  let current = read();

  /** The address with some keys changed. One that is set to nothing is dropped. */
  function address(changes, from = current) {
    const changed = new URLSearchParams(from);
    for (const [key, value] of Object.entries(changes)) {
      if (value) changed.set(key, value);
      else changed.delete(key);
    }
    return `#${changed.toString().replaceAll("%2C", ",").replaceAll("%3A", ":").replaceAll("%2F", "/")}`;
  }

  const state = {
    /** Called with whether the map should move to what is shown. */
    onChange() {},

    get: (key) => current.get(key) ?? "",
    list: (key) => state.get(key).split(",").filter(Boolean),

    /** Null unless the value is a whole number within the bounds. */
    integer(key, least, most) {
      const value = Number(state.get(key) || Number.NaN);
      return Number.isInteger(value) && value >= least && value <= most ? value : null;
    },

    /** A step that Back undoes. The map stays where it is, unless the change is to `view`. */
    go(changes) {
      if (address(changes) !== address({})) history.pushState(null, "", address(changes));
      current = read();
      state.onChange("view" in changes);
    },

    /** A change that is no step of its own, such as panning. */
    amend(changes) {
      history.replaceState(null, "", address(changes));
      current = read();
    },

    /** Makes an element a link to a step. In a new tab it opens on its own, without the present filters. */
    link(element, changes) {
      element.href = address(changes, "");
      element.onclick = (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        state.go({ ...changes, view: null });
      };
      return element;
    },

    /** Keeps a form's fields, by their names, in the address. `also` gives any other changes. */
    bind(form, defaults = {}, also = () => ({})) {
      const names = [...new Set([...form.elements].map((field) => field.name).filter(Boolean))];
      form.onsubmit = (event) => event.preventDefault();
      form.onchange = () => {
        const data = new FormData(form);
        const values = names.map((name) => [name, data.getAll(name).join(",")]);
        const changes = values.map(([name, value]) => [name, value === defaults[name] ? "" : value]);
        state.go({ ...Object.fromEntries(changes), ...also() });
      };
    },

    fill(form, defaults = {}) {
      for (const field of form.querySelectorAll("[name]")) {
        const value = state.get(field.name) || defaults[field.name] || "";
        if (field.tagName === "SELECT") field.value = value;
        else field.checked = value.split(",").includes(field.value);
      }
    },
  };

  addEventListener("popstate", () => {
    current = read();
    state.onChange(true);
  });
  return state;
})();

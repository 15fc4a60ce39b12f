// Small pieces that every tool uses. All text goes in as text, never as markup.

export const { byId, make } = Atlas.dom;

const notice = document.body.appendChild(make("p", { id: "notice", role: "alert", popover: "manual" }));
let noticeTimer = 0;

/** Shows an error that belongs to no field, for long enough to be read. */
export function complain(error) {
  notice.textContent = error.message;
  notice.showPopover(); // which lies over any dialog
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.hidePopover(), 4000 + 50 * error.message.length);
}

/** A button whose every press counts, as in stepping through the weeks. */
export function stepButton(words, action, attributes = {}) {
  const onclick = async () => {
    notice.hidePopover();
    try {
      await action();
    } catch (error) {
      complain(error);
    }
  };
  return make("button", { type: "button", onclick, ...attributes }, words);
}

/** Returns the action, made to do nothing while an earlier call of it is waiting for the server. */
export function oneAtATime(action) {
  let isBusy = false;
  return async () => {
    if (isBusy) return;
    isBusy = true;
    try {
      await action();
    } finally {
      isBusy = false;
    }
  };
}

export const button = (words, action, attributes) => stepButton(words, oneAtATime(action), attributes);
export const row = (...children) => make("div", { class: "buttons" }, ...children.filter(Boolean));
export const help = (...words) => make("p", { class: "soft" }, ...words);
export const shortHex = (position) => Atlas.hexes.address(position).replace(/^0,0:/, "");
export const middleHex = () => Atlas.hexes.positionAt(Atlas.camera);
export const capitalised = (key) => key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");

/** A set of the atlas's chips. `chosen()` gives the values of those that are on. */
export function chips(legend, type, choices, on = []) {
  const name = crypto.randomUUID();
  const inputs = choices.map(([value]) =>
    Object.assign(make("input", { type, name }), { checked: on.includes(value) }),
  );
  const labels = choices.map(([, words], at) =>
    make("label", { class: "chip" }, inputs[at], make("span", {}, words)),
  );
  const element = make("fieldset", {}, ...(legend ? [make("legend", {}, legend)] : []), ...labels);
  const chosen = () => choices.filter((_, at) => inputs[at].checked).map(([value]) => value);
  return { element, chosen };
}

/** Opens a dialog, which leaves the page when it is closed. */
export function dialog(title, kind, ...children) {
  const close = button("×", () => element.close(), { class: "close", "aria-label": "Close" });
  const heading = make("header", {}, make("h2", {}, title), close);
  const element = make("dialog", { class: `editing ${kind}`, "aria-label": title }, heading, ...children);
  element.onclose = () => element.remove();
  document.body.append(element);
  element.showModal();
  return element;
}

// Asking the server, and telling the rest of the page when the campaign has changed.

const ROOT = new URL("../../", import.meta.url);
const POLL_MS = 500;
const listeners = [];
let changing = Promise.resolve();

sessionStorage.tab ??= crypto.randomUUID(); // each tab undoes only its own changes

export const edition = location.pathname.slice(ROOT.pathname.length).split("/")[0];
export const editionUrl = (name, path) => new URL(`${name}/${path}`, ROOT).href;

/** The address of a sector's pages, which holds whatever the sector is called. */
export const folderOf = (sector) => `sector_${sector.replace(",", "_")}/atlas/`;

/** The campaign as the server last described it. */
export const status = { revision: Number(document.querySelector("meta[name=revision]").content) };

/** The listener is told whether the campaign itself has changed. */
export const onStatus = (listener) => listeners.push(listener);

/** Rejects with an error whose `path`, if it has one, leads to the field at fault. */
export async function ask(name, value = null) {
  const response = await fetch(new URL(`api/${name}`, ROOT), {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-Tab": sessionStorage.tab },
    body: JSON.stringify(value),
  }).catch(() => null);
  if (response?.ok) return response.json();
  if (response?.status === 422) throw Object.assign(new Error(), await response.json());
  if (response?.status === 500) throw new Error("Sectorsmith failed at that. The terminal says why.");
  throw new Error("The editor has stopped. Run sectorsmith serve again, and open its new address.");
}

/** Returns a function like `ask`, which gives null for an answer that a later one has overtaken. */
export function askerInOrder() {
  let [asked, answered] = [0, 0];
  return async (name, value) => {
    const turn = ++asked;
    const answer = await ask(name, value);
    if (turn < answered) return null;
    answered = turn;
    return answer;
  };
}

function receive(state) {
  if (state.revision < status.revision) return; // overtaken by a later answer
  const isNew = state.revision !== status.revision;
  Object.assign(status, state, { lost: null });
  for (const listener of listeners) listener(isNew);
}

/** Makes a call that changes something, after any such call before it. A function gives the value then. */
export function act(name, value) {
  const done = changing.then(async () => {
    const sent = typeof value === "function" ? value() : value;
    if (sent !== false) receive(await ask(name, sent));
  });
  changing = done.catch(() => {});
  return done;
}

export const change = (kind, title, rest) => act("change", { change: kind, title, ...rest });

export async function keepFollowing() {
  try {
    receive(await ask("state"));
  } catch (error) {
    status.lost = error.message;
    for (const listener of listeners) listener(false);
  }
  setTimeout(keepFollowing, POLL_MS);
}

// Data files are scripts that call `receive`, since a page opened from a disk may not fetch.
"use strict";

Atlas.store = (() => {
  const { make } = Atlas.dom;
  const PATIENCE_MS = 6000; // before the reader is told that a file is slow
  const requests = new Map();
  const troubles = new Map(); // what is wrong with each file, until it arrives
  const received = new WeakMap();

  /** Shows the latest trouble, or clears the path's. The address holds the page's state, so it can reload. */
  function report(path, trouble) {
    if (trouble) troubles.set(path, `${path} ${trouble} `);
    else if (!troubles.delete(path)) return;
    Atlas.dom.byId("load-trouble")?.remove();
    if (!troubles.size) return;
    const again = make("button", { type: "button", onclick: () => location.reload() }, "Try again");
    document.body.append(
      make(
        "p",
        { id: "load-trouble", class: "warning", role: "alert" },
        [...troubles.values()].at(-1),
        again,
      ),
    );
  }

  function run(path) {
    return new Promise((resolve, reject) => {
      const script = make("script", { src: path });
      script.onload = script.onerror = () => {
        script.remove();
        if (received.has(script)) resolve(received.get(script));
        else reject(new Error(`${path} could not be loaded`));
      };
      document.head.append(script);
    });
  }

  async function request(path) {
    const slow = setTimeout(report, PATIENCE_MS, path, "is slow to arrive.");
    try {
      // The second try has an address of its own, or the browser would repeat its first answer.
      const data = await run(path).catch(() => run(`${path}?again`));
      report(path, null);
      return data;
    } catch (error) {
      requests.delete(path); // so that it is tried again when it is next wanted
      report(path, "could not be loaded. Is the whole atlas here?");
      throw error;
    } finally {
      clearTimeout(slow);
    }
  }

  return {
    receive: (data) => received.set(document.currentScript, data),

    /** Has the files whose paths pass `test` read again when they are next wanted. */
    forget(test) {
      for (const path of [...requests.keys()].filter(test)) requests.delete(path);
    },

    /** The data in a file, which is read only once. */
    load(path) {
      if (!requests.has(path)) requests.set(path, request(path));
      return requests.get(path);
    },
  };
})();

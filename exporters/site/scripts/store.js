// Data files are scripts that call `receive`, since a page opened from a disk may not fetch.
"use strict";

Atlas.store = (() => {
  const requests = new Map();
  const received = new WeakMap();

  function request(path) {
    return new Promise((resolve, reject) => {
      const script = Atlas.dom.make("script", { src: path });
      script.onload = script.onerror = () => {
        script.remove();
        if (received.has(script)) return resolve(received.get(script));
        requests.delete(path); // so that it is tried again when it is next wanted
        Atlas.store.onMissing(path);
        reject(new Error(`${path} could not be loaded`));
      };
      document.head.append(script);
    });
  }

  return {
    onMissing() {},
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

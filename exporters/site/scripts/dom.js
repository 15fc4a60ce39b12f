// Browsers refuse modules from file://, so these are plain scripts. Each adds one member to `Atlas`.
"use strict";

globalThis.Atlas = {};

Atlas.dom = {
  TYPEFACE: '"IBM Plex Sans", Arial, sans-serif', // for canvases
  stillness: matchMedia("(prefers-reduced-motion: reduce)"),
  byId: (id) => document.getElementById(id),

  /** A new element. Strings among its children are always text, never markup. */
  make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") element[name] = value;
      else element.setAttribute(name, value);
    }
    element.append(...children);
    return element;
  },

  counted: (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`,

  /** Without case, accents or apostrophes, so that "lodz" finds Łódź. */
  folded(text) {
    const unmarked = { ł: "l", ø: "o", đ: "d", ð: "d", ß: "ss", æ: "ae", œ: "oe", þ: "th", ı: "i" };
    return text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\p{M}'’ʻʼ]/gu, "")
      .replace(/[łøđðßæœþı]/g, (letter) => unmarked[letter])
      .trim();
  },

  compareText: new Intl.Collator("en", { numeric: true }).compare,
};

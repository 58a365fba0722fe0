// The page is built from elements and text nodes, never from strings of HTML.

export const byId = (id) => document.getElementById(id);

/** An element. Children that are strings become text, and empty ones are left out. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat().filter(Boolean));
  return made;
}

/** Storage that a browser may refuse, in which case nothing is remembered. */
export function remembered(store, key, fallback) {
  return {
    get() {
      try {
        return JSON.parse(window[store].getItem(`lamush.${key}`)) ?? fallback;
      } catch {
        return fallback;
      }
    },
    set(value) {
      try {
        window[store].setItem(`lamush.${key}`, JSON.stringify(value));
      } catch {
        fallback = value;
      }
    },
  };
}

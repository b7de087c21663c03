// What this browser remembers between visits. It may refuse to store anything.

const PREFIX = "petrograd.";

class Store {
  #refused = new Map(); // still remembered for this visit

  constructor(name) {
    this.name = name;
  }

  #tryStorage(work) {
    try {
      return work(window[this.name]);
    } catch {
      return null;
    }
  }

  recall = (key) => this.#refused.get(key) ?? this.#tryStorage((storage) => storage.getItem(PREFIX + key));

  /** Gives false if the browser refuses. */
  remember = (key, value) => {
    const stored = this.#tryStorage((storage) => storage.setItem(PREFIX + key, value)) !== null;
    if (stored) this.#refused.delete(key);
    else this.#refused.set(key, value);
    return stored;
  };

  forget(key) {
    this.#refused.delete(key);
    this.#tryStorage((storage) => storage.removeItem(PREFIX + key));
  }

  keys(start) {
    const stored = (this.#tryStorage(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
    const keys = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...this.#refused.keys()]);
    return [...keys].filter((key) => key.startsWith(start));
  }
}

export const allTabs = new Store("localStorage");
export const thisTab = new Store("sessionStorage");
export const { recall, remember } = allTabs;

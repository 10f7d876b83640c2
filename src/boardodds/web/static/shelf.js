// The browser's storage. `local` is shared by every tab, and `session` is this tab's own.

const PREFIX = "boardodds.2.";

class Shelf {
  /** `storage` is a function, since a browser may refuse even to name it. */
  constructor(storage) {
    this.storage = storage;
    this.unsaved = new Map(); // what did not fit lasts as long as the page
  }

  read(key) {
    if (this.unsaved.has(key)) return this.unsaved.get(key);
    try {
      return JSON.parse(this.storage().getItem(PREFIX + key));
    } catch {
      return null;
    }
  }

  /** Whether the browser took it. */
  write(key, value) {
    try {
      this.storage().setItem(PREFIX + key, JSON.stringify(value));
      this.unsaved.delete(key);
      return true;
    } catch {
      this.unsaved.set(key, value);
      return false;
    }
  }

  remove(key) {
    this.unsaved.delete(key);
    if (this.storedKeys().includes(key)) this.storage().removeItem(PREFIX + key);
  }

  storedKeys() {
    try {
      return Object.keys(this.storage()).map(keyOf).filter(Boolean);
    } catch {
      return [];
    }
  }

  /** The ids of the records whose keys are `kind.id`. */
  ids(kind) {
    const keys = new Set([...this.storedKeys(), ...this.unsaved.keys()]);
    return [...keys].filter((key) => key.startsWith(`${kind}.`)).map((key) => key.slice(kind.length + 1));
  }
}

export const keyOf = (stored) => (stored?.startsWith(PREFIX) ? stored.slice(PREFIX.length) : null);
export const local = new Shelf(() => localStorage);
export const session = new Shelf(() => sessionStorage);

/** Write a record. If there is no room, other games' results make way, and then the undo histories. */
export function put(key, value) {
  if (local.write(key, value)) return true;
  for (const id of local.ids("results")) if (key !== `results.${id}`) local.remove(`results.${id}`);
  if (local.write(key, value)) return true;
  for (const id of local.ids("setup")) local.write(`setup.${id}`, { ...local.read(`setup.${id}`), past: [], future: [], good: null });
  return local.write(key, local.read(key));
}

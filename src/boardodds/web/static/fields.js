// Fields whose values are kept.

import { WRITTEN } from "./records.js";
import { choose, kept, on, revise } from "./store.js";

const NEW_GESTURE = 1500; // milliseconds without typing, after which undo takes a step of its own

/** A function that gives the gesture to which a keystroke belongs. */
export function typing() {
  let [gesture, typedAt] = [null, -Infinity];
  return () => {
    if (performance.now() - typedAt > NEW_GESTURE) gesture = Symbol("typing");
    typedAt = performance.now();
    return gesture;
  };
}

/** Keep a field's text and a key of `kept` alike. What the user writes can be undone. */
export function keepField(field, key) {
  const gesture = typing();
  field.addEventListener("input", () => (key in WRITTEN ? revise({ [key]: field.value }, gesture()) : choose({ [key]: field.value })));
  on(key, () => {
    const value = kept[key] ?? field.defaultValue;
    if (field.value !== value) field.value = value;
  });
}

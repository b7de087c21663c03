// What this browser remembers between visits. It may refuse to store anything.
const memory = new Map();

export function recall(key) {
  try {
    return memory.get(key) ?? localStorage.getItem(`petrograd.${key}`);
  } catch {
    return null;
  }
}

export function remember(key, value) {
  memory.set(key, value);
  try {
    localStorage.setItem(`petrograd.${key}`, value);
  } catch {
    // It is still remembered for this visit.
  }
}

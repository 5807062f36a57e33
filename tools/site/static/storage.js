// The progress record. Each entry has a key of its own, so two tabs cannot undo each other's answers.
// The entries are Python's JSON, and mean nothing here.

const PREFIX = "survival-course:";
/** What the browser would not store. @type {Record<string, string>} */
const unsaved = {};

/** Every entry by its id. @returns {Record<string, string>} */
export function entries() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return { ...Object.fromEntries(ours.map(([key, text]) => [key.slice(PREFIX.length), text])), ...unsaved };
  } catch {
    return unsaved;
  }
}

/** @param {Record<string, string>} fresh */
export function keep(fresh) {
  for (const [id, text] of Object.entries(fresh)) {
    try {
      localStorage.setItem(PREFIX + id, text);
      delete unsaved[id];
    } catch {
      unsaved[id] = text;
      document.getElementById("unsaved")?.removeAttribute("hidden");
    }
  }
}

/** Call `changed` when another page may have changed the record. @param {() => void} changed */
export function watch(changed) {
  let timer = 0;
  addEventListener("storage", ({ key }) => {
    if (key && !key.startsWith(PREFIX)) return;
    clearTimeout(timer);
    timer = setTimeout(changed, 200);
  });
  addEventListener("pageshow", ({ persisted }) => persisted && changed());
}

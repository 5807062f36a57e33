// The one front end. It shows an activity's page, relays what the reader does, and keeps a figure's frames.
// It holds no statistics, no marking and no course text. activity.py and explorer.py describe the requests.

/** @typedef {(request: object) => Promise<any>} Ask */
/** @typedef {Record<string, any>} Values */
/** @typedef {{picture?: string, sentence?: string, message?: string}} Frame */

const CACHE_LETTERS = 8e6;
const UPLOAD_PART = 2 ** 21;

/**
 * Bring to life the page that `holder` contains.
 * @param {HTMLElement} holder
 * @param {Ask} ask passes a request to the activity's `answer`, and rejects with a message for the reader
 */
export function mount(holder, ask) {
  /** @param {HTMLElement} root */
  const start = (root) => {
    root.addEventListener("keydown", keepKeys);
    root.addEventListener("submit", (event) => event.preventDefault());
    root.dataset.live = "";
    return (root.dataset.kind === "figure" ? figure : form)(root, ask);
  };
  const root = () => /** @type {HTMLElement} */ (holder.querySelector(".course-live"));
  let view = start(root());
  /** Catch up with Python. A host that has failed says so itself, and again when the reader next does something. */
  const reopen = () =>
    ask({ open: true }).then(
      ({ page }) => view.opened(parse(page)),
      () => {},
    );
  reopen();
  // What a form shows can change while it is out of sight, as progress does when the reader works in another tab.
  let away = false;
  const watching = new IntersectionObserver((changes) => {
    const here = changes.at(-1)?.isIntersecting;
    if (here && away) reopen();
    away = !here;
  });
  if (root().dataset.kind !== "figure") watching.observe(holder);
  return {
    reopen,
    /** Start again from another page. @param {string} page */
    replace(page) {
      const fresh = parse(page);
      root().replaceWith(fresh);
      view = start(fresh);
    },
    /** Keep a frame that was made beforehand. @type {(values: Values, frame: Frame) => void} */
    remember: (values, frame) => view.remember?.(values, frame),
  };
}

/** @param {string} html */
function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return /** @type {HTMLElement} */ (template.content.firstElementChild);
}

/** @type {(root: ParentNode, selector: string) => any} */
const find = (root, selector) => root.querySelector(selector);
/** @type {(root: ParentNode, selector: string) => any[]} */
const findAll = (root, selector) => [...root.querySelectorAll(selector)];

/**
 * Keys belong to a control that has the focus, and Escape hands them back to whatever holds the activity.
 * @param {KeyboardEvent} event
 */
function keepKeys(event) {
  if (event.ctrlKey || event.metaKey) return;
  event.stopPropagation();
  if (event.key === "Escape") {
    /** @type {HTMLElement} */ (event.target).blur();
    const around = /** @type {HTMLElement} */ (event.currentTarget).closest(".jp-Cell");
    /** @type {HTMLElement | null} */ (around)?.focus({ preventScroll: true });
  }
}

/** A control's value as Python takes it. @type {(root: HTMLElement, input: HTMLInputElement) => any} */
function valueOf(root, input) {
  if (input.type === "range") return Number(input.value);
  if ("switch" in input.dataset) return input.checked;
  if (input.type !== "checkbox") return input.value;
  return findAll(root, "input:checked")
    .filter((box) => box.name === input.name)
    .map((box) => box.value);
}

/** The values that a slider, a menu or a switch can be moved to, a slider's nearest first. @type {(input: any) => any[]} */
function choicesOf(input) {
  if ("switch" in input.dataset) return [!input.checked];
  if (input.type !== "range") return [...(input.options ?? [])].map((option) => option.value);
  const places = Array.from({ length: Number(input.max) + 1 }, (_, place) => place);
  return places.sort((a, b) => Math.abs(a - input.value) - Math.abs(b - input.value));
}

/** @type {(root: HTMLElement, text?: string) => void} */
function say(root, text = "") {
  const line = find(root, ":scope > .course-message");
  if (line.textContent !== text) line.textContent = text;
}

/**
 * @typedef {{opened: (page: HTMLElement) => void, remember?: (values: Values, frame: Frame) => void}} View
 * @type {(root: HTMLElement, ask: Ask) => View}
 */
function figure(root, ask) {
  const inputs = findAll(root, "[name]");
  const [picture, caption] = [find(root, ".course-picture"), find(root, ".course-caption")];
  /** The frames by their values, the least recently used first. @type {Map<string, Frame>} */
  const cache = new Map();
  const current = () => Object.fromEntries(inputs.map((input) => [input.name, valueOf(root, input)]));
  /** @param {Values} values */
  const keyOf = (values) => JSON.stringify(inputs.map((input) => values[input.name]));
  /** @param {Frame} [frame] */
  const sizeOf = (frame) => (frame ? (frame.picture?.length ?? 0) + 200 : 0);
  let [letters, shown, told] = [0, keyOf(current()), keyOf(current())];
  let [touched, telling, fetching] = [false, false, false];
  /** The control whose frames are wanted ahead. @type {HTMLInputElement | undefined} */
  let pointed;
  /** What was asked for ahead since the reader last moved. A full cache must not keep us asking. */
  const asked = new Set();

  /** @type {(values: Values, frame: Frame) => void} */
  function remember(values, frame) {
    const key = keyOf(values);
    letters += sizeOf(frame) - sizeOf(cache.get(key));
    cache.delete(key);
    cache.set(key, frame);
    for (const [oldest, old] of cache) {
      if (letters <= CACHE_LETTERS || oldest === key) break;
      cache.delete(oldest);
      letters -= sizeOf(old);
    }
    if (key === keyOf(current())) show(key);
  }

  /** @param {string} key */
  function show(key) {
    const frame = cache.get(key);
    if (frame && key !== shown) {
      shown = key;
      if (frame.picture) picture.innerHTML = frame.picture;
      if (frame.sentence !== undefined) caption.textContent = frame.sentence;
      say(root, frame.message);
    }
    root.toggleAttribute("data-waiting", shown !== keyOf(current()));
  }

  /** Tell Python where the controls are, one request at a time, until it has their last position. */
  async function tell() {
    if (telling) return;
    telling = true;
    try {
      for (let values, key; (key = keyOf((values = current()))) !== told || key !== shown; told = key) {
        const { frame } = await ask({ values, known: cache.has(key) || key === shown });
        if (frame) remember(values, frame);
        // In a fast drag, a frame that is a step behind is better than none.
        show(cache.has(keyOf(current())) || shown === keyOf(current()) ? keyOf(current()) : key);
      }
    } catch (error) {
      say(root, /** @type {Error} */ (error).message);
    }
    telling = false;
    fetchAhead();
  }

  /** Ask for the frames of the control that is pointed at. */
  async function fetchAhead() {
    if (fetching) return;
    fetching = true;
    while (pointed && !telling && root.isConnected) {
      const [now, name] = [current(), pointed.name];
      const ahead = choicesOf(pointed)
        .map((value) => ({ ...now, [name]: value }))
        .filter((values) => !cache.has(keyOf(values)) && !asked.has(keyOf(values)));
      const reply = ahead.length && (await ask({ ahead }).catch(() => null));
      if (!reply) break;
      for (const [place, frame] of reply.frames.entries()) {
        asked.add(keyOf(ahead[place]));
        remember(ahead[place], frame);
      }
    }
    fetching = false;
  }

  /** @param {HTMLInputElement} slider */
  function label(slider) {
    const text = JSON.parse(slider.dataset.labels ?? "")[Number(slider.value)];
    slider.setAttribute("aria-valuetext", text);
    /** @type {HTMLInputElement} */ (slider.nextElementSibling).value = text;
  }

  function moved() {
    touched = true;
    asked.clear();
    show(keyOf(current()));
    tell();
  }

  root.addEventListener("input", ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    if (input.type === "range") label(input);
    if (input.name) moved();
  });
  root.addEventListener("change", async ({ target }) => {
    const box = /** @type {HTMLInputElement} */ (target);
    if (!box.dataset.readout) return;
    const slider = /** @type {HTMLInputElement} */ (box.previousElementSibling);
    const { place, message } = await ask({ typed: box.value, name: slider.name }).catch((error) => error);
    slider.value = place ?? slider.value;
    label(slider);
    say(root, message);
    moved();
  });
  for (const input of inputs) {
    for (const type of ["pointerenter", "focus"]) {
      input.addEventListener(type, () => {
        pointed = input;
        fetchAhead();
      });
    }
  }

  return {
    remember,
    opened(page) {
      if (touched) return;
      morph(root, page, () => false);
      root.dataset.live = "";
      shown = told = keyOf(current());
    },
  };
}

/** @type {(root: HTMLElement, ask: Ask) => View} */
function form(root, ask) {
  /** Requests not yet answered, in order. @type {{values?: Values, action?: string, upload?: object}[]} */
  const queue = [];
  /** @param {string} name */
  const unsent = (name) => queue.some((request) => name in (request.values ?? {}));
  const inner = find(root, "form");

  /** @param {(typeof queue)[number]} request */
  async function send(request) {
    const last = queue.at(-1);
    // Edits that wait can go as one, except ticks, whose order Python learns by hearing of each.
    const joins = request.values && !Object.values(request.values).some(Array.isArray);
    if (queue.length > 1 && last?.values && joins) Object.assign(last.values, request.values);
    else if (queue.push(request) > 1) return;
    else {
      root.toggleAttribute("data-waiting", true);
      while (queue.length) {
        const { html, download, message } = await ask(queue[0]).catch((error) => error);
        queue.shift();
        say(root, message);
        if (html) morphChildren(inner, parse(`<form>${html}</form>`), unsent);
        if (download) save(download.name, download.data);
      }
      root.toggleAttribute("data-waiting", false);
    }
  }

  /** @param {HTMLInputElement} input */
  async function upload(input) {
    const [file] = input.files ?? [];
    if (!file) return;
    if (file.size > Number(input.dataset.most)) send({ action: "refused_upload" });
    else {
      for (let at = 0; at === 0 || at < file.size; at += UPLOAD_PART) {
        const [first, last] = [at === 0, at + UPLOAD_PART >= file.size];
        const data = await base64(file.slice(at, at + UPLOAD_PART));
        send({ upload: { name: input.name, file: file.name, data, first, last } });
      }
    }
    input.value = ""; // Choosing the same file again, once it is mended, must count as a change.
  }

  root.addEventListener("input", ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    if (input.type === "file") upload(input);
    else if (input.name) send({ values: { [input.name]: valueOf(root, input) } });
  });
  // Enter in a box clicks the main button, so this hears that too.
  root.addEventListener("click", ({ target }) => {
    const action = /** @type {Element} */ (target).closest("[data-action]")?.getAttribute("data-action");
    if (action) send({ action });
  });
  return { opened: (page) => morphChildren(inner, find(page, "form"), unsent) };
}

/** @type {(blob: Blob) => Promise<string>} */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** @type {(name: string, data: string) => void} */
function save(name, data) {
  const blob = new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))]);
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Make `old` like `fresh` in place, so that the focus, the caret and the folds that the reader opened all stay.
 * @param {any} old
 * @param {any} fresh
 * @param {(name: string) => boolean} unsent whether a control has an edit that Python has yet to see
 */
function morph(old, fresh, unsent) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const { value, checked } = fresh;
  const isControl = old.matches("input:not([type=file]), select, textarea");
  if (isControl && unsent(old.name)) return;
  for (const name of old.getAttributeNames())
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const name of fresh.getAttributeNames()) {
    if (old.getAttribute(name) !== fresh.getAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
  }
  morphChildren(old, fresh, unsent);
  if (isControl && old.value !== value) old.value = value;
  if (isControl && old.checked !== checked) old.checked = checked;
}

/** @type {(old: Element, fresh: Element, unsent: (name: string) => boolean) => void} */
function morphChildren(old, fresh, unsent) {
  /** What a node is matched by: its tag, and the first control or button that it is or holds. @param {any} node */
  const identity = (node) => {
    const inside = node.matches?.("[name], [data-action]") ? node : node.querySelector?.("[name]");
    return `${node.nodeName} ${inside?.getAttribute("name") ?? inside?.getAttribute("data-action") ?? ""}`;
  };
  const left = [...old.childNodes].map((node) => ({ node, identity: identity(node) }));
  const pairs = [...fresh.childNodes].map((node) => {
    const wanted = identity(node);
    const place = left.findIndex((each) => each.identity === wanted);
    return { node, match: place < 0 ? undefined : left.splice(place, 1)[0].node };
  });
  for (const { node } of left) node.remove();
  // Moving an element takes the focus from it, so the one that has the focus stays and the others move around it.
  let next = null;
  for (const { node, match } of pairs.reverse()) {
    const kept = match ?? node;
    if (match) morph(match, node, unsent);
    const inPlace = match && (match.nextSibling === next || match.contains(document.activeElement));
    if (!inPlace) old.insertBefore(kept, next);
    next = kept;
  }
}

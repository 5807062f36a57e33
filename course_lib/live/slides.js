// A page's cells as a slide show, for JupyterLab and the site alike. Nothing is moved or stored: the element that holds
// the cells goes to the browser's top layer, and slides.css hides all but the current ones.

/** @typedef {{element: HTMLElement, type?: string}} Item A cell, and its slide type as notebooks name them. */

const WIDTH = 1280;
const FORWARD = ["ArrowRight", " ", "PageDown"];
const BACK = ["ArrowLeft", "PageUp"];
const TYPING = "input:not([type=range], [type=radio], [type=checkbox]), textarea, [contenteditable=true]";

/**
 * Each key press of the show: the cells of its slide, and how many of them are in view.
 * @param {Item[]} items
 */
function stepsOf(items) {
  /** @type {{slide: HTMLElement[], shown: number}[]} */
  const steps = [];
  for (const { element, type = "" } of items) {
    if (["skip", "notes"].includes(type)) continue;
    const last = steps.at(-1);
    if (!last || ["slide", "subslide"].includes(type)) steps.push({ slide: [element], shown: 1 });
    else if (type === "fragment") steps.push({ slide: last.slide, shown: last.slide.push(element) });
    else last.shown = last.slide.push(element);
  }
  return steps;
}

/** Whether the element with the focus has its own use for a key. Clickers send Page Down, which none may keep. */
function wants(/** @type {Element} */ target, /** @type {string} */ key) {
  if (key.startsWith("Page") || key === "Escape") return false;
  if (target.matches(TYPING)) return true;
  if (key.startsWith("Arrow")) return target.matches("input[type=range], input[type=radio], select");
  return target.matches("input:not([type=range]), select, button, summary") && key !== "Home" && key !== "End";
}

/**
 * Start the show. Returns a function that ends it.
 * @param {HTMLElement} stage the parent of all the cells
 * @param {Item[]} items
 * @param {{from?: number, ended?: (element: HTMLElement) => void}} [options] the place among `items` to start at,
 *   and what to tell of the last cell shown
 */
export function present(stage, items, { from = 0, ended } = {}) {
  const steps = stepsOf(items);
  const passed = new Set(items.slice(0, from + 1).map((item) => item.element));
  let at = Math.max(
    0,
    steps.findLastIndex((step) => passed.has(step.slide[step.shown - 1])),
  );
  const listening = new AbortController();
  const bar = Object.assign(document.createElement("nav"), { className: "course-show-bar", popover: "manual" });
  bar.ariaLabel = "Slides";
  const count = document.createElement("output");
  /** @type {(sign: string, title: string, onclick: () => void) => HTMLElement} */
  const button = (sign, title, onclick) =>
    Object.assign(document.createElement("button"), { textContent: sign, title, ariaLabel: title, onclick });
  bar.append(
    button("‹", "Back", () => go(at - 1)),
    count,
    button("›", "Forward", () => go(at + 1)),
    button("✕", "End the show", end),
  );

  /** The height that the slide takes on the screen. */
  const height = () => steps[at].slide.reduce((sum, cell) => sum + cell.getBoundingClientRect().height, 0);
  /** Scale the slide to the screen, with a little to spare so that a longer caption does not move the controls. */
  function fit() {
    const widest = innerWidth / WIDTH;
    stage.style.setProperty("--course-zoom", `${widest}`);
    stage.style.setProperty("--course-zoom", `${widest * Math.max(0.5, Math.min(1, (0.93 * innerHeight) / height()))}`);
    stage.style.setProperty("--course-top", `${Math.max(4, (innerHeight - height()) * 0.4)}px`);
  }
  const growing = new ResizeObserver(() => {
    if (stage.scrollHeight > stage.clientHeight) requestAnimationFrame(fit);
  });

  /** @param {number} place */
  function go(place) {
    const before = steps[at].slide;
    at = Math.min(Math.max(place, 0), steps.length - 1);
    const { slide, shown } = steps[at];
    for (const cell of before) delete cell.dataset.courseSlide;
    slide.forEach((cell, index) => (cell.dataset.courseSlide = index < shown ? "shown" : "to-come"));
    count.value = `${at + 1} / ${steps.length}`;
    growing.disconnect();
    for (const cell of slide) growing.observe(cell);
    stage.scrollTop = 0;
    fit();
  }

  const release = () => /** @type {HTMLElement | null} */ (document.activeElement)?.blur();

  /** @param {KeyboardEvent} event */
  function pressed(event) {
    const { key, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || wants(/** @type {Element} */ (event.target), key)) return;
    // JupyterLab would fold sections, or edit cells that are out of sight.
    event.stopPropagation();
    const step = BACK.includes(key) || (key === " " && shiftKey) ? -1 : Number(FORWARD.includes(key));
    const place = { Home: 0, End: steps.length }[key] ?? at + step;
    if (key === "Escape" && shiftKey) return end();
    if (place === at && !["Escape", "Home"].includes(key)) return;
    event.preventDefault();
    release();
    go(place);
  }

  function end() {
    if (listening.signal.aborted) return;
    listening.abort();
    growing.disconnect();
    for (const cell of steps[at].slide) delete cell.dataset.courseSlide;
    stage.classList.remove("course-show");
    stage.removeAttribute("popover");
    bar.remove();
    ended?.(steps[at].slide[0]);
  }

  const always = { capture: true, signal: listening.signal };
  addEventListener("keydown", pressed, always);
  addEventListener("resize", fit, always);
  addEventListener("dblclick", (event) => event.stopPropagation(), always);
  // A control that was used with the mouse hands the keys straight back. A menu is done with only once it has changed.
  for (const type of ["pointerup", "change"]) {
    const handBack = () => {
      const held = document.activeElement;
      if (!held?.matches(TYPING) && held?.matches("select") === (type === "change")) release();
    };
    addEventListener(type, () => setTimeout(handBack), always);
  }
  stage.classList.add("course-show");
  stage.popover = "manual";
  stage.showPopover();
  document.body.append(bar);
  bar.showPopover();
  release();
  go(at);
  return end;
}

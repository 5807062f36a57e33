// Turning a notebook's stills into live activities, without moving the reader or running anybody's own code.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const IMPORTS = /^(import course_lib as cl|from course_lib\.practice import check)$/gm;
const TEXT = /"(?:[^"\\\r\n]|\\.)*"|'(?:[^'\\\r\n]|\\.)*'/g;
const CALLS = /\bcl\.(?:explore\.[a-z]\w*|datasets\.[a-z]\w*|simulate\.[a-z]\w*|Cohort\.parse)\(/g;
const LITERALS = /\b[a-z]\w*=(?!=)|\b(?:True|False|None)\b|-?\d+(?:\.\d+)?|[\s,:()[\]{}]/g;

/**
 * Whether code does nothing but import the course and show its activities, with literal arguments.
 * Trust alone is too weak a test: JupyterLab comes to trust any notebook that is saved without outputs.
 * @param {string} code
 */
export function onlyShows(code) {
  const rest = code.replace(IMPORTS, "").trim();
  const shows = rest ? rest.startsWith("cl.explore.") : code.trim() !== "";
  // TEXT does not know where triple quotes end, so it could take code for text.
  return shows && !/"""|'''/.test(rest) && rest.replace(TEXT, " ").replace(CALLS, " ").replace(LITERALS, "") === "";
}

/** The cells of a notebook panel that show activities. @type {(panel: any) => any[]} */
export const activityCells = (panel) =>
  panel.content.widgets.filter(
    (/** @type {any} */ { model }) => model.type === "code" && onlyShows(model.sharedModel.getSource()),
  );

/** Whether a cell shows a widget, or soon will. @param {any} cell */
export const isAwake = ({ model }) =>
  model.executionState === "running" ||
  model.outputs.toJSON().some((/** @type {any} */ out) => out.data?.[WIDGET_VIEW]);

/** Show the stills in place of widgets whose kernel has gone. JupyterLab would show "model not found". @param {any} panel */
export function showStills(panel) {
  for (const { model } of panel.content.widgets) {
    const outputs = model.outputs?.toJSON() ?? [];
    const dead = outputs.filter((/** @type {any} */ out) => out.data?.[WIDGET_VIEW] && out.data["text/html"]);
    for (const output of dead) delete output.data[WIDGET_VIEW];
    if (dead.length) model.outputs.fromJSON(outputs);
  }
}

/** Run one cell, and swap its outputs only when the new ones are here. @type {(panel: any, cell: any) => Promise<void>} */
async function wakeCell(panel, cell) {
  const code = cell.model.sharedModel.getSource();
  if (isAwake(cell) || !onlyShows(code)) return;
  const request = { code: `import course_lib as cl\n${code}`, store_history: false, stop_on_error: false };
  const run = panel.sessionContext.session.kernel.requestExecute(request, true, { cellId: cell.model.id });
  /** @type {object[]} */
  const outputs = [];
  run.onIOPub = (/** @type {any} */ { header, content }) => {
    if (header.msg_type === "error") outputs.push({ output_type: "error", ...content });
    if (header.msg_type === "execute_result") {
      outputs.push({ output_type: "execute_result", ...content, execution_count: cell.model.executionCount });
    }
  };
  await run.done;
  if (cell.isDisposed || isAwake(cell) || !outputs.length) return;
  // The widget appears a moment after its output. Until then the still's room is kept, so that the page does not jump.
  cell.outputArea.node.style.setProperty("--course-room", `${cell.outputArea.node.offsetHeight}px`);
  cell.model.outputs.fromJSON(outputs);
  cell.model.trusted = true;
}

/** Make every activity live, starting from where the reader is. @param {any} panel */
export async function wake(panel) {
  await panel.sessionContext.ready;
  if (!panel.sessionContext.session?.kernel) await panel.sessionContext.changeKernel({ name: "python3" });
  const cells = activityCells(panel);
  const first = Math.max(
    0,
    cells.findIndex((cell) => cell.node.getBoundingClientRect().bottom > 100),
  );
  for (const cell of [...cells.slice(first), ...cells.slice(0, first)]) await wakeCell(panel, cell);
}

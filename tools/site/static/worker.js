// The worker's side: load Pyodide and the course, then pass each question to guest.py.

/** @param {string} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be fetched (${response.status}).`);
  return response.arrayBuffer();
}

/** @param {{runtime: string, course: string}} addresses */
export async function start({ runtime, course }) {
  // A loop that prints for ever would fill the console, and freeze the page with it.
  const quiet = { stdout() {} };
  const [pyodide, ...archives] = await Promise.all([
    import(`${runtime}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL: runtime, ...quiet })),
    download(`${runtime}packages.zip`),
    download(course),
  ]);
  for (const archive of archives) pyodide.unpackArchive(archive, "zip");
  const { answer } = pyodide.pyimport("tools.site.guest");
  /** @param {string} keep */
  const keep = (keep) => postMessage({ keep });
  onmessage = ({ data: { place, source, request, kept } }) => {
    try {
      postMessage({ reply: answer(place, source, JSON.stringify(request), JSON.stringify(kept), keep) });
    } catch (error) {
      console.error(error);
      const lastLine = String(error).trim().split("\n").at(-1);
      postMessage(error instanceof pyodide.ffi.PythonError ? { error: lastLine } : { failed: lastLine });
    }
  };
  postMessage({ ready: true });
}

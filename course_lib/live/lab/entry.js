// JupyterLab loads an extension as a module-federation container: an object with `init` and `get`. This one shares no
// packages, so it needs no bundler and the course installs without Node.js.
{
  const address = new URL("extension.js", /** @type {HTMLScriptElement} */ (document.currentScript).src).href;
  const page = /** @type {any} */ (window);
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB["survival-course"] = {
    init() {},
    async get() {
      const { plugin } = await import(address);
      return () => ({ __esModule: true, default: plugin });
    },
  };
}

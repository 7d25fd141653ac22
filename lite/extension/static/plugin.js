// The site's JupyterLite extension. It is written as built code, so it needs no build step.

(() => {
  let shared;

  async function get() {
    const { start } = await import("./starting.js");
    const [apputils] = Object.values(shared["@jupyterlite/apputils"]);
    const { IServiceWorkerManager } = (await apputils.get())();
    return () => ({ id: "tttlab-site:plugin", autoStart: true, requires: [IServiceWorkerManager], activate: start });
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["tttlab-site"] = { init: (scope) => void (shared = scope), get };
})();

// The site's JupyterLite extension. It is written as Jupyter's build would leave it, so needs none.

(() => {
  const modules = Promise.all([import("./saving.js"), import("./starting.js"), import("./updates.js")]);
  let shared;

  async function get() {
    const [{ keepWork }, { startLessons }, { offerUpdates }] = await modules;
    const [apputils] = Object.values(shared["@jupyterlite/apputils"]);
    const { IServiceWorkerManager } = (await apputils.get())();
    function activate(app, serviceWorker) {
      keepWork(app);
      startLessons(app, serviceWorker);
      offerUpdates(app);
    }
    return () => ({ id: "tttlab-site:plugin", autoStart: true, requires: [IServiceWorkerManager], activate });
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["tttlab-site"] = { init: (scope) => void (shared = scope), get };
})();

// An extension for JupyterLab, Notebook 7 and the site. It is written so that it needs no build.
//
// An answer is an output of its cell, and running a cell erases its outputs. Only the page can
// tell that from Clear Outputs. So the page remembers each cell's answers until they are cleared.
// It sends them to the kernel with the cell's code, and includes them in every save.

(() => {
  const ANSWER = "application/vnd.tttlab.answer+json";

  function keepAnswers(app, panel, context) {
    const { model } = context;
    const { toJSON, fromJSON } = model;
    let held = {}; // Outputs, by the cell's id and then by the answer's key.

    function remember() {
      for (const { id, outputs } of model.cells) {
        for (let at = 0; at < outputs?.length; at++) {
          const key = outputs.get(at).data[ANSWER]?.key;
          if (key) held[id] = { ...held[id], [key]: outputs.get(at).toJSON() };
        }
      }
    }
    model.contentChanged.connect(remember);

    // The file that is read may be a fresh copy.
    model.fromJSON = (book) => {
      fromJSON.call(model, book);
      held = {};
      remember();
    };

    model.toJSON = () => {
      const book = toJSON.call(model);
      for (const { id, outputs } of book.cells) {
        for (const key in held[id]) {
          if (!outputs?.some(({ data }) => data?.[ANSWER]?.key === key)) outputs?.push(held[id][key]);
        }
      }
      return book;
    };

    app.commands.commandExecuted.connect(async (_, { id, result }) => {
      const isAll = id === "notebook:clear-all-cell-outputs";
      if (app.shell.currentWidget !== panel || !(isAll || id === "notebook:clear-cell-output")) return;
      await result;
      for (const cell of panel.content.widgets) {
        if (isAll || panel.content.isSelectedOrActive(cell)) held[cell.model.id] = {};
      }
      // With this mark, the answers that older releases left beside the notebook stay away too.
      if (isAll && model.toString().includes("tttlab")) model.setMetadata("tttlab", { format: 4 });
    });

    context.sessionContext.kernelChanged.connect((_, { newValue: kernel }) => {
      const request = kernel?.requestExecute.bind(kernel);
      if (!request) return;
      kernel.requestExecute = (content, dispose, about) => {
        const cell = { notebook: context.path, outputs: held[about?.cellId], mark: model.getMetadata("tttlab") };
        return request(content, dispose, { ...about, tttlab: JSON.stringify(cell) });
      };
    });
  }

  function activate(app) {
    app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel, context) => keepAnswers(app, panel, context) });
  }

  const plugin = { id: "tttlab-answers:plugin", autoStart: true, activate };
  (window._JUPYTERLAB ??= {})["tttlab-answers"] = { init() {}, get: async () => () => plugin };
})();

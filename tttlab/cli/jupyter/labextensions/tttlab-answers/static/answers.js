// Running a cell erases its answers, and only the page can tell that from Clear Outputs. So this
// Lab extension remembers them until they are cleared, for the kernel and for every save.

(() => {
  const ANSWER = "application/vnd.tttlab.answer+json";

  function keepAnswers(app, panel) {
    const { context, content } = panel;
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
      for (const cell of content.widgets) {
        if (isAll || content.isSelectedOrActive(cell)) held[cell.model.id] = {};
      }
      // This mark keeps older releases' answer files away too.
      if (isAll && model.toString().includes("tttlab")) model.setMetadata("tttlab", { format: 4 });
    });

    context.sessionContext.kernelChanged.connect((_, { newValue: kernel }) => {
      const request = kernel?.requestExecute.bind(kernel);
      if (!request) return;
      kernel.requestExecute = (code, dispose, about) => {
        const cell = { notebook: context.path, outputs: held[about?.cellId], mark: model.getMetadata("tttlab") };
        return request(code, dispose, { ...about, tttlab: JSON.stringify(cell) });
      };
    });
  }

  const activate = (app) => app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => keepAnswers(app, panel) });
  const plugin = { id: "tttlab-answers:plugin", autoStart: true, activate };
  (window._JUPYTERLAB ??= {})["tttlab-answers"] = { init() {}, get: async () => () => plugin };
})();

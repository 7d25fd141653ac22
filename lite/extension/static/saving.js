// Keeps a notebook's widgets and edits from one sitting to the next.

import { say } from "./page.js";
import { saveInOneTab } from "./tabs.js";

const STATE = "application/vnd.jupyter.widget-state+json";
const VIEW = "application/vnd.jupyter.widget-view+json";
const QUIET_MILLISECONDS = 2000;
const MAY_BE_DELETED = "This browser may delete your work. Safari does after seven days with no visit. Download a copy when you finish.";

// JupyterLite 0.8 never answers, so widgets would never load. Only a new kernel is asked.
function answerCommInfo(kernels) {
  const connectTo = kernels.connectTo.bind(kernels);
  const requestCommInfo = async () => ({ content: { status: "ok", comms: {} } });
  kernels.connectTo = (options) => Object.assign(connectTo(options), { requestCommInfo });
}

// The rule of tttlab/cli/tidying.py, which says why. The tests give both the same cases.
export function keepShownWidgets(notebook, before) {
  const saved = notebook?.metadata?.widgets?.[STATE];
  if (!saved) return;
  const widgetIds = (part) => JSON.stringify(part ?? {}).match(/(?<=IPY_MODEL_|"model_id":")[\w-]+/g) ?? [];
  const known = { ...before?.metadata?.widgets?.[STATE]?.state, ...saved.state };
  const outputs = notebook.cells.flatMap((cell) => cell.outputs ?? []);
  const shown = new Set(widgetIds(outputs));
  for (const name of shown) for (const part of widgetIds(known[name])) shown.add(part);
  saved.state = Object.fromEntries(Object.entries(known).filter(([name]) => shown.has(name)));
  for (const { data } of outputs) if (data?.[VIEW] && !known[data[VIEW].model_id]) delete data[VIEW];
}

function tidyEachSave(contents) {
  const save = contents.save.bind(contents);
  contents.save = async (path, file, ...rest) => {
    if (file?.type === "notebook") {
      const before = await contents.get(path, { content: true }).catch(() => null);
      file = structuredClone(file);
      keepShownWidgets(file.content, before?.content);
    }
    return save(path, file, ...rest);
  };
}

// The autosave waits ten times as long as the last save took, and a phone may drop a hidden page.
function saveSoon(panel, context) {
  let timer;
  function save() {
    if (timer && !context.isDisposed) context.save();
    timer = clearTimeout(timer);
  }
  function changed() {
    clearTimeout(timer);
    timer = setTimeout(save, QUIET_MILLISECONDS);
  }
  context.ready.then(() => context.model.contentChanged.connect(changed));
  document.addEventListener("visibilitychange", save);
}

// If the browser refuses, says so at the first answer or edit.
function askToPersist(panel, context) {
  const isKept = navigator.storage?.persist();
  const buttons = { OK: null, Download: () => context.save().then(() => context.download()) };
  async function warn({ target }) {
    if (!target.closest(".cm-editor, .ttt-question, .ttt-practice")) return;
    panel.node.removeEventListener("click", warn, true);
    if (!(await isKept)) say("storage", MAY_BE_DELETED, buttons);
  }
  panel.node.addEventListener("click", warn, true);
}

export function keepWork({ serviceManager: { contents, kernels }, docRegistry }) {
  const oneTab = (panel, context) => saveInOneTab(contents, panel, context);
  docRegistry.addWidgetExtension("Editor", { createNew: oneTab });
  for (const createNew of [oneTab, saveSoon, askToPersist]) {
    docRegistry.addWidgetExtension("Notebook", { createNew });
  }
  answerCommInfo(kernels);
  tidyEachSave(contents);
}

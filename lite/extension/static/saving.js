// Keeps a notebook's widgets and answers from one sitting to the next.

const STATE = "application/vnd.jupyter.widget-state+json";
const VIEW = "application/vnd.jupyter.widget-view+json";
const ANSWER = "application/vnd.tttlab.answer+json";
const QUIET_MILLISECONDS = 2000;

// JupyterLite 0.8 never answers this request, and "Loading widget..." would stay for ever.
// It is sent only when the kernel has not listed its widgets, as a new one has none to list.
function answerForTheKernel(kernels) {
  const connectTo = kernels.connectTo.bind(kernels);
  const requestCommInfo = async () => ({ content: { status: "ok", comms: {} } });
  kernels.connectTo = (options) => Object.assign(connectTo(options), { requestCommInfo });
}

// The rule of tttlab/cli/tidying.py, which says why. The tests hold both to the same cases.
export function keepShownWidgets(book, before) {
  const saved = book?.metadata?.widgets?.[STATE];
  if (!saved) return;
  const namedIn = (thing) => JSON.stringify(thing ?? {}).match(/(?<=IPY_MODEL_|"model_id":")[\w-]+/g) ?? [];
  const known = { ...before?.metadata?.widgets?.[STATE]?.state, ...saved.state };
  const outputs = book.cells.flatMap((cell) => cell.outputs ?? []);
  const shown = new Set(namedIn(outputs));
  for (const name of shown) for (const part of namedIn(known[name])) shown.add(part);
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

// Running a cell wipes its outputs, so each request to run one says what answers it last held.
function sendAnswers(panel, context) {
  const held = new Map();
  context.model.contentChanged.connect(() => {
    for (const { id, outputs } of context.model.cells) {
      const answers = Array.from({ length: outputs?.length }, (_, at) => outputs.get(at).data[ANSWER]);
      if (answers.some(Boolean)) held.set(id, answers.filter(Boolean));
    }
  });
  context.sessionContext.kernelChanged.connect((_, { newValue: kernel }) => {
    const request = kernel?.requestExecute.bind(kernel);
    if (!request) return;
    kernel.requestExecute = (content, dispose, about) => {
      const tttlab = JSON.stringify({ notebook: context.path, answers: held.get(about?.cellId) ?? [] });
      return request(content, dispose, { ...about, tttlab });
    };
  });
}

// Ctrl+S during an autosave would take that save for a stranger's, and ask which to keep.
function saveInTurn(panel, context) {
  const save = context.save.bind(context);
  let latest = Promise.resolve();
  context.save = () => (latest = latest.then(save, save));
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

export function keepWork({ serviceManager, docRegistry }) {
  for (const createNew of [saveInTurn, saveSoon, sendAnswers]) {
    docRegistry.addWidgetExtension("Notebook", { createNew });
  }
  answerForTheKernel(serviceManager.kernels);
  tidyEachSave(serviceManager.contents);
}

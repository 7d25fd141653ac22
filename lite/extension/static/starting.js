// Starts Python, runs the tour by itself and any other notebook at a tap, and says how it is going.

import { say } from "./notices.js";
import { config, fetchForLater, onFailure } from "./pyodide.js";

const TOUR = "00_start_here.ipynb";
const LOADING = "Loading Python…";
const FAILED = "Python could not be fetched, so you can read but not run. Check your connection.";
const NO_FILES =
  "Files that Python writes will not be kept: this page has no service worker, which needs HTTPS. " +
  "Notebooks and their answers are still saved.";

// The notebook that this page is for. Lab is for any number.
const path = config.notebookPage === "notebooks" && new URLSearchParams(location.search).get("path");
const states = new WeakMap(); // Of each open notebook.
const reload = { "Try again": () => location.reload() };
let hasFailed = false;
if (path) say("python", LOADING);

function sayState({ shell }) {
  const state = states.get(shell.currentWidget);
  const run = () => runAll(shell.currentWidget);
  const skip = () => states.get(shell.currentWidget).set({ isStarted: true });
  const offer = state?.isStarted ? {} : { "Run all cells": run, "Not now": skip };
  if (!state) say("python", "");
  else if (!state.isReady && hasFailed) say("python", FAILED, reload);
  else if (!state.isReady) say("python", `${LOADING} You can read on meanwhile.`, offer);
  else if (!state.isStarted) say("python", "Boards and buttons work once their cells have run.", offer);
  else say("python", state.progress);
}

// One cell at a time, unlike the menu's command: a click then waits for one cell, and nothing scrolls.
async function runAll(panel) {
  const { content, sessionContext } = panel;
  const state = states.get(panel);
  const cells = content.widgets.filter(({ model }) => model.type === "code");
  state.set({ isStarted: true });
  try {
    await sessionContext.ready;
    await sessionContext.session.kernel.info;
    for (const [index, cell] of cells.entries()) {
      if (cell.isDisposed || /^scroll_to\(/m.test(cell.model.sharedModel.source)) continue;
      state.set({ progress: `Running cell ${index + 1} of ${cells.length}…` });
      const wasFolded = cell.outputHidden; // It would give a prediction away.
      const running = cell.constructor.execute(cell, sessionContext);
      cell.outputHidden = wasFolded;
      if ((await running)?.content.status === "error") return content.scrollToCell(cell);
    }
  } finally {
    state.set({ progress: "" });
  }
}

function watch(app, panel, { sessionContext }) {
  const state = { isReady: false, isStarted: true, progress: "" };
  state.set = (changes) => Object.assign(state, changes) && sayState(app);
  states.set(panel, state);
  sessionContext.statusChanged.connect((_, status) => {
    if (status === "idle") state.set({ isReady: true });
    if (status.endsWith("restarting")) state.set({ isReady: false, isStarted: false });
  });
  sessionContext.iopubMessage.connect((_, { header }) => {
    if (header.msg_type === "execute_input") state.set({ isStarted: true });
  });
  panel.context.ready.then(async () => {
    state.set({ isStarted: !panel.content.widgets.some(({ model }) => model.sharedModel.source) });
    if (path === TOUR) await runAll(panel);
    await sessionContext.ready;
    await sessionContext.session?.kernel.info;
    fetchForLater();
  });
}

// In the same tab: a phone has no room for a Python in each, and two tabs would save over each other.
function followLinksInPlace({ commands, shell }) {
  const execute = commands.execute.bind(commands);
  commands.execute = async (id, args) => {
    if (!id.endsWith(":handle-local-link") || !args.path.endsWith(".ipynb")) return execute(id, args);
    await shell.currentWidget.context.save();
    location.search = new URLSearchParams({ path: args.path });
  };
}

// Lab opens its list of files as it starts, and again for a link. A phone's lesson would be a strip.
function keepFilesAside({ commands, restored, shell }) {
  const execute = commands.execute.bind(commands);
  commands.execute = async (id, args) => (id === "docmanager:show-in-file-browser" ? null : execute(id, args));
  restored.then(() => shell.collapseLeft());
}

// Python then loads while the page does, and the notebook finds its kernel running.
async function startKernelEarly({ serviceManager, started }) {
  await Promise.all([started, serviceManager.ready]);
  if (!navigator.serviceWorker.controller) return; // Started now, it would have no files.
  const session = { path, name: path.split("/").pop(), type: "notebook", kernel: { name: "python" } };
  // Only one connection gets the widgets' messages, and that must be the notebook's own.
  await serviceManager.sessions.startNew(session, { kernelConnectionOptions: { handleComms: false } });
}

export function startLessons(app, serviceWorker) {
  onFailure(() => {
    hasFailed = true;
    sayState(app);
  });
  app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel, context) => watch(app, panel, context) });
  app.shell.currentChanged.connect(() => sayState(app));
  if (innerWidth < 760) keepFilesAside(app);
  if (path) followLinksInPlace(app);
  (navigator.serviceWorker ? serviceWorker.ready : Promise.reject()).then(
    () => path && startKernelEarly(app),
    () => crossOriginIsolated || say("files", NO_FILES, { OK: () => say("files", "") }),
  );
}

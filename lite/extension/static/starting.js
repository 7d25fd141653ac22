// Starts Python, runs the tour by itself and any other notebook at a tap, and says how it is going.

import { addressOf, config, query, say } from "./page.js";
import { fetchForLater, onFailure } from "./pyodide.js";
import { keepWork } from "./saving.js";
import { offerUpdates } from "./updates.js";

const TOUR = "00_start_here.ipynb";
const LOADING = "Loading Python…";
const FAILED = "Python could not be fetched, so you can read but not run. Check your connection.";
const BUSY = "If Python is stuck, restart it. In a browser, nothing else can stop it. Your code and answers are kept.";
const BUSY_MILLISECONDS = 20000;
const NO_FILES = "Files that Python writes will not be kept, since that needs HTTPS and a service worker. Notebooks are still saved.";

// The notebook that this page is for. Lab is for any number.
const path = config.notebookPage === "notebooks" && query.get("path");
const states = new WeakMap(); // Of each open notebook.
const isNarrow = innerWidth < 760;
let hasFailed = false;
if (path) say("python", LOADING);

function sayState({ shell }) {
  const state = states.get(shell.currentWidget);
  const run = () => runAll(shell.currentWidget);
  const skip = () => state.set({ isStarted: true });
  const offer = state?.isStarted ? {} : { "Run all cells": run, "Not now": skip };
  if (!state || shell.currentWidget.node.inert) say("python", "");
  else if (!state.isReady && hasFailed) say("python", FAILED, { "Try again": () => location.reload() });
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
      const reply = await cell.constructor.execute(cell, sessionContext);
      if (reply?.content.status === "error") return content.scrollToCell(cell);
    }
  } finally {
    state.set({ progress: "" });
  }
}

// Pyodide cannot be interrupted on a static host, so Stop alone does nothing to a running cell.
function offerRestart(panel, { sessionContext }) {
  const buttons = { "Restart Python": () => sessionContext.restartKernel(), Wait: null };
  const offer = () => say("stop", BUSY, buttons);
  let timer;
  sessionContext.statusChanged.connect((_, status) => {
    clearTimeout(timer);
    say("stop", "");
    if (status === "busy" && states.get(panel).isReady) timer = setTimeout(offer, BUSY_MILLISECONDS);
  });
  sessionContext.kernelChanged.connect((_, { newValue: kernel }) => {
    if (kernel) kernel.interrupt = async () => offer();
  });
}

function watch(app, panel, { sessionContext }) {
  const state = { isReady: false, isStarted: true, progress: "" };
  state.set = (changes) => {
    Object.assign(state, changes);
    sayState(app);
  };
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
    if (path === TOUR && !panel.node.inert) await runAll(panel);
    await sessionContext.ready;
    await sessionContext.session?.kernel.info;
    fetchForLater();
  });
}

// A link that is opened in a new tab would show the notebook's raw JSON.
function linkToLessons(panel, { urlResolver }) {
  const rawUrl = urlResolver.getDownloadUrl.bind(urlResolver);
  urlResolver.getDownloadUrl = async (url) => (url.endsWith(".ipynb") ? addressOf(decodeURI(url)) : rawUrl(url));
}

function adjustCommands({ commands, shell }) {
  const execute = commands.execute.bind(commands);
  commands.execute = async (id, args) => {
    // On a phone, Lab's list of files would leave no space for the lesson.
    if (isNarrow && id === "docmanager:show-in-file-browser") return;
    if (!path || !id.endsWith(":handle-local-link") || !args.path.endsWith(".ipynb")) return execute(id, args);
    // In the same tab, since each tab runs its own Python.
    await shell.currentWidget.context.save();
    location.assign(addressOf(args.path));
  };
}

// Jupyter would show an empty page, with no way back.
async function leaveIfMissing({ serviceManager }) {
  await serviceManager.ready;
  const file = path && (await serviceManager.contents.get(path).catch(() => null));
  if (!file) location.replace(`${config.baseUrl}404.html`);
}

// Python then loads while the page does, and the notebook finds its kernel running.
async function startKernelEarly({ serviceManager, started }) {
  await Promise.all([started, serviceManager.ready]);
  if (!navigator.serviceWorker.controller) return; // Started now, it would have no files.
  const session = { path, name: path.split("/").pop(), type: "notebook", kernel: { name: "python" } };
  // Only one connection gets the widgets' messages, and that must be the notebook's own.
  await serviceManager.sessions.startNew(session, { kernelConnectionOptions: { handleComms: false } });
}

export function start(app, serviceWorker) {
  keepWork(app);
  offerUpdates(app);
  onFailure(() => {
    hasFailed = true;
    sayState(app);
  });
  for (const createNew of [watch.bind(null, app), offerRestart, linkToLessons]) {
    app.docRegistry.addWidgetExtension("Notebook", { createNew });
  }
  app.shell.currentChanged.connect(() => sayState(app));
  adjustCommands(app);
  if (isNarrow) app.restored.then(() => app.shell.collapseLeft());
  if (path !== false) leaveIfMissing(app);
  (navigator.serviceWorker ? serviceWorker.ready : Promise.reject()).then(
    () => path && startKernelEarly(app),
    () => crossOriginIsolated || say("files", NO_FILES, { OK: null }),
  );
}

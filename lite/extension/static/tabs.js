// Lets one tab at a time save a file, so that no tab writes over the work done in another.

import { config, say } from "./page.js";

const guarded = new WeakSet();

export async function freeName(contents, path) {
  for (let number = 1; ; number++) {
    const name = path.replace(/(\.\w+)?$/, ` (my copy${number > 1 ? ` ${number}` : ""})$&`);
    if (!(await contents.get(name).catch(() => null))) return name;
  }
}

export function saveInOneTab(contents, panel, context) {
  if (guarded.has(context)) return; // Lab can show one file twice.
  guarded.add(context);
  const { model } = context;
  const lock = (options, action) => navigator.locks?.request(config.baseUrl + context.path, options, action);
  let unlock;

  function pause(why = "is open in another tab.") {
    panel.node.inert = true;
    say("python", "");
    say(panel.id, `“${context.path}” ${why}`, { "Use it here": takeOver });
  }
  async function takeOver() {
    await lock({ steal: true }, () => {}); // The other tab saves while this one reloads.
    model.dirty = false;
    location.reload();
  }
  async function hold() {
    unlock?.();
    try {
      await lock({ ifAvailable: true }, (isFree) => {
        if (!context.isDisposed) return isFree ? new Promise((done) => (unlock = done)) : pause();
      });
    } catch {
      if (model.dirty) await context.save();
      pause();
    }
  }
  hold();
  context.pathChanged.connect(hold);
  context.disposed.connect(() => {
    unlock?.();
    say(panel.id, "");
  });
  addEventListener("pagehide", () => unlock?.());

  // Plain HTTP has no locks. Jupyter would ask what to do, and a typed space would choose Overwrite.
  const save = context.save.bind(context);
  async function saveUnlessChanged() {
    await context.ready;
    const stored = await contents.get(context.path).catch(() => null);
    if (panel.node.inert) return void (model.dirty = false);
    if (!(stored?.last_modified > context.contentsModel.last_modified)) return save();
    const { type, format } = context.contentsModel;
    const copy = await freeName(contents, context.path);
    await contents.save(copy, { type, format, content: type === "notebook" ? model.toJSON() : model.toString() });
    pause(`was changed elsewhere. This tab's version is kept as “${copy}”, under File ▸ Open.`);
  }
  // One at a time, or Ctrl+S during an autosave would look like another tab's save.
  let latest = Promise.resolve();
  context.save = () => (latest = latest.then(saveUnlessChanged, saveUnlessChanged));
}

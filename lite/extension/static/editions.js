// A student's saved copy hides the published lesson. This tells them when the two have parted.

import { say } from "./notices.js";
import { config } from "./pyodide.js";

async function isOutdated({ path, model }) {
  const response = await fetch(`${config.baseUrl}files/${encodeURI(path)}`, { cache: "no-cache" });
  const published = response.ok && (await response.json()).metadata.tttlab_edition;
  return Boolean(published) && published !== model.getMetadata("tttlab_edition");
}

async function freeName(contents, path) {
  for (let number = 1; ; number++) {
    const name = path.replace(/\.ipynb$/, ` (my copy${number > 1 ? ` ${number}` : ""}).ipynb`);
    if (!(await contents.get(name, { content: false }).catch(() => null))) return name;
  }
}

async function offer({ shell, serviceManager: { contents } }, panel) {
  const { context } = panel;
  await context.ready;
  if (!(await isOutdated(context))) return;
  const { path } = context;
  const copy = await freeName(contents, path);
  async function getNewOne() {
    say("edition", "");
    const { save } = context;
    const moved = context.save().then(() => contents.rename(path, copy));
    context.save = () => moved.then(save, save); // One begun sooner would bring the old file back.
    await moved;
    location.search = new URLSearchParams({ path });
  }
  if (shell.currentWidget !== panel) return;
  const text = `There is a newer version of this lesson. If you get it, yours is kept as “${copy}”.`;
  say("edition", text, { "Get the new one": getNewOne, "Not now": () => say("edition", "") });
}

export function offerNewEditions(app) {
  app.shell.currentChanged.connect(() => {
    const panel = app.shell.currentWidget;
    say("edition", "");
    if (panel?.context?.path.endsWith(".ipynb") && panel.sessionContext) offer(app, panel).catch(console.warn);
  });
}

// A student's saved copy hides the published lesson. This tells them when a newer one is published.

import { addressOf, config, query, say } from "./page.js";
import { freeName } from "./tabs.js";

async function offer({ shell, serviceManager: { contents } }, panel) {
  const { context } = panel;
  await context.ready;
  const { path, model } = context;
  const response = await fetch(`${config.baseUrl}files/${encodeURI(path)}`, { cache: "no-cache" });
  if (!response.ok || (await response.json()).metadata.tttlab_edition === model.getMetadata("tttlab_edition")) return;
  const copy = await freeName(contents, path);
  async function getNewOne() {
    say("update", "");
    const { save } = context;
    const moved = context.save().then(() => contents.rename(path, copy));
    context.save = () => moved.then(save, save); // An earlier save would bring the old file back.
    await moved;
    location.search = new URLSearchParams({ kept: copy, path });
  }
  if (shell.currentWidget !== panel || panel.node.inert) return;
  const text = `There is a newer version of this lesson. If you get it, yours is kept as “${copy}”.`;
  say("update", text, { "Get the new one": getNewOne, "Not now": null });
}

export function offerUpdates(app) {
  const kept = query.get("kept");
  const buttons = { "Open it": () => open(addressOf(kept)), OK: null };
  if (kept) say("kept", `Your earlier work is in “${kept}”, under File ▸ Open.`, buttons);
  app.shell.currentChanged.connect(() => {
    const panel = app.shell.currentWidget;
    say("update", "");
    if (panel?.context?.path.endsWith(".ipynb")) offer(app, panel);
  });
}

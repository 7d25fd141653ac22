// Connects the surface to its Python side, and says so when there is none.

// Its own cell is not enough: the imports are in another.
const NO_KERNEL = "This is how it was left. To use it, choose Run ▸ Run All Cells.";
const NO_CONNECTION = "The connection to Python is lost. If it does not come back, reload the page.";
const ANSWER = "application/vnd.tttlab.answer+json";

// After a reload, Lab keeps widgets alive but drops Python's updates to a cell's other outputs.
function writeAnswer(notebook, fresh) {
  for (const { outputs } of notebook.cells) {
    for (let index = 0; index < outputs?.length; index++) {
      const { data, metadata } = outputs.get(index);
      if (metadata.tttlab !== fresh.metadata.tttlab) continue;
      if ((data[ANSWER]?.changed ?? 0) < fresh.data[ANSWER]?.changed) outputs.set(index, fresh);
    }
  }
}

async function render({ model, el }) {
  const manager = model.widget_manager;
  const carrier = await manager.get_model(model.get("carrier").replace("IPY_MODEL_", ""));
  const ending = new AbortController();
  const notice = el.appendChild(document.createElement("p"));
  notice.className = "ttt-dead";
  notice.setAttribute("role", "status");
  const send = (message) => el.dataset.dead || model.send(message);
  const ahead = lookAhead(el, send, (html) => paint(html));
  const paint = mount(el, ahead.press, ending.signal);
  let badChecks = 0;
  let isPressed, frame;

  function disableControls(isDead) {
    for (const control of el.querySelectorAll("input, select, button[data-action]")) control.disabled = isDead;
  }

  function repaint() {
    ahead.answered(carrier.get("value"));
    if (el.dataset.dead) disableControls(true);
    const [notebook, output] = [manager.context?.model, el.querySelector("[data-output]")?.dataset.output];
    if (notebook && output) writeAnswer(notebook, JSON.parse(output));
  }

  function checkKernel() {
    const kernel = manager.kernel;
    const isStopped = carrier.comm_live === false || kernel === null || kernel?.status === "dead";
    // A connection that drops for a moment comes back by itself, so it is not reported.
    badChecks = kernel && kernel.connectionStatus !== "connected" ? badChecks + 1 : 0;
    const isInNotebook = !document.body.matches("[data-voila], .jp-Voila") && !window.voila_process;
    const text = isStopped && isInNotebook ? NO_KERNEL : isStopped || badChecks > 2 ? NO_CONNECTION : "";
    if (notice.textContent === text) return;
    notice.textContent = el.dataset.dead = text;
    disableControls(text !== "");
  }

  // At most once a frame, and not during a click, which is lost if its button moves.
  function repaintSoon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => (isPressed ? repaintSoon() : repaint()));
  }

  el.addEventListener("pointerdown", (event) => (isPressed = !event.button && event.target.closest("button")));
  for (const type of ["pointerup", "pointercancel", "blur"]) window.addEventListener(type, () => (isPressed = false), { signal: ending.signal });
  const timer = setInterval(checkKernel, 1000);
  checkKernel();
  carrier.on("change:value", repaintSoon);
  carrier.on("msg:custom", ahead.received);
  repaint();
  return () => {
    carrier.off("change:value", repaintSoon);
    carrier.off("msg:custom", ahead.received);
    clearInterval(timer);
    cancelAnimationFrame(frame);
    ending.abort();
  };
}

export default { render };

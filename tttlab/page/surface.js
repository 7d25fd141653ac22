// Paints the HTML that it is given, and reports input. It knows nothing about the game.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// The `data-key`s that a key stands for, best first. A presenter's clicker sends the Page keys.
const ALIASES = { PageDown: ["ArrowRight"], PageUp: ["ArrowLeft"], " ": ["Space", "ArrowRight"] };

// Returns a function that paints. `send` is called with an action and its value.
function mount(el, send, signal) {
  el.classList.add("ttt", "ttt-themed");
  el.classList.toggle("ttt-no-full-screen", !document.fullscreenEnabled); // As on an iPhone.
  const content = el.appendChild(document.createElement("div"));
  const view = Object.assign(camera(el), liveComparison(el));
  const observer = new ResizeObserver(() => {
    view.resized();
    showCurrentLine();
  });
  let timer, slide, observed, lastLine, revealed;

  function showCurrentLine() {
    const line = el.querySelector(".ttt-code [aria-current]");
    const pane = line?.closest(".ttt-code");
    if (!pane) return;
    const lowest = line.offsetTop - pane.clientHeight + 3 * line.offsetHeight;
    pane.scrollTop = clamp(pane.scrollTop, lowest, line.offsetTop - 2 * line.offsetHeight);
  }

  function showCode(isShown) {
    el.classList.toggle("ttt-no-code", !isShown);
    el.querySelector("[data-view=code]")?.setAttribute("aria-checked", isShown);
  }

  // The panel takes the keyboard from the button, which Space would press again.
  async function toggleFullScreen() {
    await (el.matches(":fullscreen") ? document.exitFullscreen() : el.requestFullscreen());
    content.firstElementChild.focus({ preventScroll: true });
  }

  function setTimer() {
    clearTimeout(timer);
    const index = el.querySelector("[data-tick]")?.dataset.tick;
    if (index) timer = setTimeout(() => send("tick", index), Number(el.querySelector("[data-speed]").value));
  }

  function reveal() {
    const section = content.firstElementChild;
    const request = section?.dataset.reveal;
    if (!request || request === revealed || el.dataset.dead) return;
    revealed = request;
    // A stepper that opens under a panel in full screen goes over it, if the browser still allows that.
    if (document.fullscreenElement && !el.matches(":fullscreen")) toggleFullScreen().catch(() => document.exitFullscreen());
    // A notebook may still be scrolling by itself, as it does after Run All.
    const block = section.matches(".ttt-stepper") ? "nearest" : "center";
    for (const wait of block === "center" ? [0, 400, 1200] : [50]) {
      setTimeout(() => el.scrollIntoView({ block }), wait);
    }
  }

  function paint(html) {
    const page = document.createElement("template");
    page.innerHTML = html;
    const hadFocus = el.contains(document.activeElement);
    patchChildren(content, page.content);
    // The control that had the keyboard may have gone, and the keys would go dead with it.
    if (hadFocus && !el.contains(document.activeElement)) {
      content.firstElementChild?.focus({ preventScroll: true });
    }
    const tree = el.querySelector("[data-focus]");
    if (tree && tree !== observed) observer.observe((observed = tree));
    showCode(!el.classList.contains("ttt-no-code"));
    view.painted();
    const line = el.querySelector(".ttt-place")?.textContent;
    if (line !== lastLine) showCurrentLine();
    lastLine = line;
    setTimer();
    reveal();
  }

  function press(control) {
    if (control.getAttribute("aria-disabled") === "true") return;
    if (control.dataset.action === "fold") view.hold(control);
    if (control.dataset.view === "code") showCode(el.classList.contains("ttt-no-code"));
    else if (control.dataset.view === "fullscreen") toggleFullScreen();
    else if (control.dataset.view) view[control.dataset.view]();
    else send(control.dataset.action, control.dataset.value);
  }

  // Returns true if the key was one of ours.
  function pressKey({ target, key, shiftKey }) {
    if (target.matches("input:not([type=range])")) {
      // Inside a notebook, Lab cancels Enter in a text box, so no change event would follow.
      if (key === "Enter") send(target.dataset.action ?? "check", target.value);
      return key === "Enter";
    }
    const [board, arrow] = [target.closest("[data-cols]"), ARROWS[key]];
    const controls = [...el.querySelectorAll("[data-key]")];
    const [shortcut] = (ALIASES[key] ?? [key]).flatMap((name) => controls.filter((each) => each.dataset.key === name));
    if (key === " " && target.matches("button, select, summary")) return false;
    if (target.matches("select") && (!shortcut || arrow?.[1])) return false;
    if (board && arrow) {
      const [squares, cols] = [[...board.querySelectorAll("button")], Number(board.dataset.cols)];
      const at = squares.indexOf(target);
      const rowStart = at - (at % cols) + arrow[1] * cols;
      squares[rowStart + clamp((at % cols) + arrow[0], 0, cols - 1)]?.focus();
    } else if (arrow && shiftKey && el.querySelector("[data-focus]")) view.pan(-60 * arrow[0], -60 * arrow[1]);
    else if (target.matches("g[role=button]") && (key === "Enter" || key === " ")) press(target);
    else if (shortcut) press(shortcut);
    else return false;
    return true;
  }

  const isForTheNotebook = (event) =>
    event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");

  el.addEventListener("click", (event) => {
    const control = event.target.closest("[data-action], [data-view]");
    if (control && !control.matches("input, select")) press(control);
  });
  el.addEventListener("change", ({ target }) => {
    if (target.matches("[data-speed]")) setTimer();
    else if (target.dataset.action && target.type !== "range") send(target.dataset.action, target.value);
  });
  el.addEventListener("input", ({ target }) => {
    if (target.dataset.field) send("type", [target.dataset.field, target.value]);
    if (target.type !== "range") return;
    // A dragged slider fires faster than the kernel can answer, so send only the latest.
    const isWaiting = slide !== undefined;
    slide = target.value;
    if (isWaiting) return;
    setTimeout(() => {
      send(target.dataset.action, slide);
      slide = undefined;
    }, 40);
  });
  el.addEventListener("keydown", (event) => {
    if (isForTheNotebook(event) || !pressKey(event)) return;
    event.preventDefault();
    event.stopPropagation();
  });
  // Lab must not take our keys, or "x" would cut the cell. Ctrl+S and Shift+Enter are still its own.
  window.addEventListener("keydown", (event) => {
    const { target } = event;
    if (!el.contains(target)) return;
    const isEditing = target.matches("input") && event.key !== "Enter" && event.key !== "s";
    target.toggleAttribute("data-lm-suppress-shortcuts", !isForTheNotebook(event) || isEditing);
    if (event.key !== "Enter" || !isForTheNotebook(event)) return;
    // Lab runs a cell only if no text box has the keyboard, and the button must not be pressed too.
    event.stopImmediatePropagation();
    event.preventDefault();
    const cell = el.closest(".jp-Cell");
    cell?.focus({ preventScroll: true });
    cell?.dispatchEvent(new KeyboardEvent("keydown", event));
  }, { capture: true, signal });
  signal?.addEventListener("abort", () => {
    clearTimeout(timer);
    observer.disconnect();
  });
  return paint;
}

// Paints the HTML that it is given, and reports input. It knows nothing about the game.

// Returns a function that paints. `send` takes an action and its value.
function mount(el, send, signal) {
  el.classList.add("ttt", "ttt-themed");
  const content = el.appendChild(document.createElement("div"));
  const view = Object.assign(camera(el), liveComparison(el));
  const observer = new ResizeObserver(() => {
    view.resized();
    showCurrentLine();
  });
  let timer, slide, observed, lastLine, revealed, mayRepeat, coversGame;
  let hasCode = true;

  function showCurrentLine() {
    const line = el.querySelector(".ttt-code [aria-current]");
    const pane = line?.closest(".ttt-code");
    if (!pane) return;
    const spare = pane.clientHeight - line.offsetHeight;
    const margin = Math.min(2 * line.offsetHeight, spare / 2);
    pane.scrollTop = clamp(pane.scrollTop, line.offsetTop - spare + margin, line.offsetTop - margin);
  }

  function showCode(isShown) {
    hasCode = isShown;
    el.querySelector("[data-view=code]")?.setAttribute("aria-checked", isShown);
    el.querySelector(".ttt-code")?.toggleAttribute("hidden", !isShown);
  }

  async function toggleFullScreen() {
    coversGame = document.fullscreenElement && document.fullscreenElement !== el;
    focusPanel(el);
    await (document.fullscreenElement === el ? document.exitFullscreen() : el.requestFullscreen());
    const front = document.fullscreenElement;
    if (front && !front.matches(":focus-within")) focusPanel(front);
  }

  function labelFullScreen() {
    const button = el.querySelector("[data-view=fullscreen]");
    if (!button) return;
    const wayBack = coversGame ? "Return to the game" : "Exit full screen";
    button.hidden = !document.fullscreenEnabled; // As on an iPhone.
    button.firstChild.nodeValue = el.matches(":fullscreen") ? wayBack : "Full screen";
  }

  function setTimer() {
    clearTimeout(timer);
    const index = el.querySelector("[data-tick]")?.dataset.tick;
    if (index) timer = setTimeout(() => act("tick", index), Number(el.querySelector("[data-speed]").value));
  }

  function reveal() {
    const section = content.firstElementChild;
    const request = section?.dataset.reveal;
    if (!request || request === revealed || el.dataset.dead) return;
    // A new stepper may be painted before the notebook has put it on the page.
    if (!el.isConnected && section.matches(".ttt-stepper")) return signal.aborted || requestAnimationFrame(reveal);
    const isFirst = !revealed;
    revealed = request;
    // It covers a panel that is in full screen, if the browser allows that.
    if (isFirst && document.fullscreenElement && !el.matches(":fullscreen")) toggleFullScreen().catch(() => document.exitFullscreen());
    if (section.matches(".ttt-stepper")) {
      if (document.activeElement.matches(".ttt button")) focusPanel(el);
      setTimeout(() => el.scrollIntoView({ block: "nearest" }), 50);
    } else {
      // A notebook may still be scrolling by itself, as it does after Run All.
      for (const wait of [0, 400, 1200]) setTimeout(() => el.scrollIntoView({ block: "center" }), wait);
    }
  }

  function paint(html) {
    const page = document.createElement("template");
    page.innerHTML = html;
    const hadFocus = el.contains(document.activeElement);
    patchChildren(content, page.content);
    // The focused control may have gone.
    if (hadFocus && !el.contains(document.activeElement)) focusPanel(el);
    labelFullScreen();
    const tree = el.querySelector("[data-focus]");
    if (tree && tree !== observed) observer.observe((observed = tree));
    showCode(hasCode);
    view.painted();
    view.showRace();
    const line = el.querySelector(".ttt-place")?.textContent;
    if (line !== lastLine) showCurrentLine();
    lastLine = line;
    setTimer();
    reveal();
  }

  // A dragged slider outruns the kernel, so only its latest value is sent.
  function sendSlide() {
    if (slide) send(...slide);
    slide = null;
  }

  function act(action, value) {
    sendSlide();
    send(action, value);
  }

  // Even a disabled control is sent: an earlier press may have enabled it by now.
  function press(control) {
    const { action, value, view: name } = control.dataset;
    if (action === "fold") view.hold(control);
    if (name === "code") showCode(!hasCode);
    else if (name === "fullscreen") toggleFullScreen();
    else if (name) view[name]();
    else act(action, value);
  }

  el.addEventListener("click", (event) => {
    const control = event.target.closest("[data-action], [data-view]");
    if (event.detail < 2) mayRepeat = control?.matches(REPEATABLE);
    else if (!mayRepeat) return;
    if (control && !control.matches("input, select")) press(control);
  });
  el.addEventListener("change", ({ target }) => {
    if (target.matches("[data-speed]")) setTimer();
    else if (target.dataset.action && target.type !== "range") act(target.dataset.action, target.value);
  });
  el.addEventListener("input", ({ target }) => {
    if (target.dataset.field) act("type", [target.dataset.field, target.value]);
    if (target.type !== "range") return;
    if (!slide) setTimeout(sendSlide, 40);
    slide = [target.dataset.action, target.value];
  });
  el.addEventListener("fullscreenchange", labelFullScreen);
  listenForKeys(el, { press, act, pan: view.pan }, signal);
  signal?.addEventListener("abort", () => {
    clearTimeout(timer);
    observer.disconnect();
  });
  return paint;
}

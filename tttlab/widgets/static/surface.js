// Paints the HTML that Python sends, and reports input. It knows nothing about the game.

const FOCUSABLE = "button, select, input, summary, [tabindex]";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const numbers = (text) => text.split(" ").map(Number);
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const idOf = (node) => node.dataset?.id;

// Changes only what differs, so that focus, scrolling and half-typed text survive.
function patchChildren(parent, wanted) {
  const byId = new Map([...parent.childNodes].filter(idOf).map((node) => [idOf(node), node]));
  const wantedIds = new Set([...wanted.childNodes].map(idOf));
  for (const [id, node] of byId) if (!wantedIds.has(id)) node.remove();
  [...wanted.childNodes].forEach((fresh, index) => {
    const here = parent.childNodes[index];
    const old = idOf(fresh) ? byId.get(idOf(fresh)) : here && !idOf(here) && here;
    const kept = old && old.nodeName === fresh.nodeName;
    if (!kept || old !== here) parent.insertBefore(kept ? old : fresh.cloneNode(true), here ?? null);
    if (kept) patch(old, fresh);
    else if (old) old.remove();
  });
  while (parent.childNodes.length > wanted.childNodes.length) parent.lastChild.remove();
}

function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
  const inUse = old.type === "range" ? old.matches(":active") : old.matches("input:focus");
  if (old.matches("input, select") && !inUse) old.value = fresh.value;
}

// Pan and zoom. The state lives in CSS variables on `el`, out of reach of patching.
function camera(el) {
  let [x, y, scale, zoomedByHand, lastFocus, drag] = [0, 0, 1, false, "", null];
  const tree = () => el.querySelector("[data-focus]");

  function apply(smooth) {
    const gutter = numbers(tree().dataset.size)[2];
    el.style.setProperty("--x", `${x + gutter * scale}px`);
    el.style.setProperty("--y", `${y}px`);
    el.style.setProperty("--scale", scale);
    el.style.setProperty("--glide", smooth ? "0.2s" : "0s");
  }

  // Centres what fits. Otherwise moves just enough to keep the current node in view.
  function follow(smooth, fitAll = false) {
    const svg = tree();
    if (!svg?.clientWidth) return;
    const [width, height, gutter] = numbers(svg.dataset.size);
    const [atX, atY, column, row] = numbers(svg.dataset.focus);
    const [wide, tall] = [svg.clientWidth / (width + gutter), svg.clientHeight / height];
    const threeRows = svg.clientHeight / (3.1 * row);
    if (fitAll) scale = Math.min(wide, tall, 2);
    else if (!zoomedByHand && svg.dataset.whole === "1") scale = clamp(Math.min(wide, tall), 0.85, 2);
    else if (!zoomedByHand) scale = clamp(Math.min(wide, threeRows), 0.85, document.fullscreenElement ? 1.6 : 1.1);
    const slide = (shift, room, size, at, before, after, rest) =>
      size * scale <= room + 1
        ? (room - size * scale) * rest
        : clamp(clamp(shift, (before - at) * scale, room - (at + after) * scale), room - size * scale, 0);
    x = slide(x, svg.clientWidth - gutter * scale, width, atX, 1.5 * column, 1.5 * column, 0.5);
    y = slide(y, svg.clientHeight, height, atY, 1.4 * row, 1.7 * row, svg.dataset.whole / 2);
    apply(smooth);
  }

  function zoom(factor, aboutX = tree().clientWidth / 2, aboutY = tree().clientHeight / 2) {
    const ratio = clamp(scale * factor, 0.1, 4) / scale;
    [x, y] = [aboutX - (aboutX - x) * ratio, aboutY - (aboutY - y) * ratio];
    [scale, zoomedByHand] = [scale * ratio, true];
    apply(false);
  }

  function pan(byX, byY) {
    [x, y] = [x + byX, y + byY];
    apply(false);
  }

  el.addEventListener("pointerdown", (event) => {
    drag = event.button === 0 && event.target.closest("[data-focus]") ? event : null;
  });
  el.addEventListener("pointermove", (event) => {
    if (!drag || !event.buttons) return void (drag = null);
    const [byX, byY] = [event.clientX - drag.clientX, event.clientY - drag.clientY];
    if (drag.type === "pointerdown" && Math.hypot(byX, byY) < 5) return;
    tree().setPointerCapture(event.pointerId); // This also stops the drag from ending as a click.
    pan(byX, byY);
    drag = event;
  });
  el.addEventListener("wheel", (event) => {
    // A plain wheel must go on scrolling the notebook.
    if (!event.ctrlKey || !event.target.closest("[data-focus]")) return;
    event.preventDefault();
    const box = tree().getBoundingClientRect();
    zoom(event.deltaY < 0 ? 1.1 : 1 / 1.1, event.clientX - box.left, event.clientY - box.top);
  }, { passive: false });

  return {
    pan,
    in: () => (zoom(1.25), follow(true)),
    out: () => (zoom(0.8), follow(true)),
    fit: () => (follow(true, true), (zoomedByHand = false)),
    fullscreen: () => (document.fullscreenElement ? document.exitFullscreen() : el.requestFullscreen()),
    resized: () => follow(false),
    painted() {
      const place = el.querySelector(".ttt-place")?.textContent;
      // Opening a node is no step, and leaves a view that was dragged where it is.
      if (place !== lastFocus) follow(Boolean(lastFocus));
      lastFocus = place;
    },
  };
}

function render({ model, el }) {
  el.classList.add("ttt");
  const view = camera(el);
  const send = (action, value) => model.send({ action, value });
  const observer = new ResizeObserver(() => (view.resized(), showCurrentLine()));
  let timer, slide, observed;

  function showCurrentLine() {
    const line = el.querySelector(".ttt-code [aria-current]");
    const pane = line?.closest(".ttt-code");
    if (!pane) return;
    const lowest = line.offsetTop - pane.clientHeight + 3 * line.offsetHeight;
    pane.scrollTop = clamp(pane.scrollTop, lowest, line.offsetTop - 2 * line.offsetHeight);
  }

  function paint() {
    const page = document.createElement("template");
    page.innerHTML = model.get("html");
    // Otherwise Lab takes the keys, and "x" cuts the cell. It must be on each element itself.
    for (const control of page.content.querySelectorAll(FOCUSABLE)) {
      control.dataset.lmSuppressShortcuts = "true";
    }
    patchChildren(el, page.content);
    const tree = el.querySelector("[data-focus]");
    if (tree && tree !== observed) observer.observe((observed = tree));
    view.painted();
    showCurrentLine();
    clearTimeout(timer);
    const clock = el.querySelector("[data-tick]")?.dataset;
    if (clock) timer = setTimeout(() => send("tick", clock.value), Number(clock.tick));
  }

  function press(control) {
    if (control.getAttribute("aria-disabled") === "true") return;
    if (control.dataset.view) view[control.dataset.view]();
    else send(control.dataset.action, control.dataset.value);
  }

  el.addEventListener("click", (event) => {
    const control = event.target.closest("[data-action], [data-view]");
    if (control && !control.matches("input, select")) press(control);
  });
  el.addEventListener("change", ({ target }) => {
    if (target.dataset.action && target.type !== "range") send(target.dataset.action, target.value);
  });
  el.addEventListener("input", ({ target }) => {
    if (target.dataset.field) send("type", [target.dataset.field, target.value]);
    if (target.type !== "range") return;
    // A dragged slider fires faster than the kernel can answer, so send only the latest.
    const waiting = slide !== undefined;
    slide = target.value;
    if (!waiting) setTimeout(() => (send(target.dataset.action, slide), (slide = undefined)), 40);
  });
  el.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches("select, input:not([type=range])")) return;
    const [board, arrow] = [target.closest("[data-cols]"), ARROWS[key]];
    const shortcut = [...el.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
    if (board && arrow) {
      const [squares, cols] = [[...board.querySelectorAll("button")], Number(board.dataset.cols)];
      const at = squares.indexOf(target);
      squares[at - (at % cols) + arrow[1] * cols + clamp((at % cols) + arrow[0], 0, cols - 1)]?.focus();
    } else if (arrow && event.shiftKey && el.querySelector("[data-focus]")) {
      view.pan(-60 * arrow[0], -60 * arrow[1]);
    } else if (shortcut) press(shortcut);
    else if (target.matches("g[role=button]") && (key === "Enter" || key === " ")) press(target);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });

  model.on("change:html", paint);
  paint();
  return () => (clearTimeout(timer), observer.disconnect());
}

export default { render };

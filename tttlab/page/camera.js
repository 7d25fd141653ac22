// Pans and zooms the tree. The state lives in CSS variables on `el`, out of reach of patching.

const SMALLEST_TEXT = 14; // In a tree at scale 1, in pixels.
const numbers = (text) => text.split(" ").map(Number);
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const distance = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;

function camera(el) {
  let [x, y, scale] = [0, 0, 1];
  let mode = "auto"; // Or "fit" after Fit, or "manual" after a zoom or a pan.
  let lastPlace, anchor, opened;
  const pointers = new Map(); // The latest event of each finger, or of the mouse, that is on the tree.
  const tree = () => el.querySelector("[data-focus]");
  const gutter = () => numbers(tree().dataset.size)[2];

  function apply(smooth) {
    el.style.setProperty("--x", `${x + gutter() * scale}px`);
    el.style.setProperty("--y", `${y}px`);
    el.style.setProperty("--scale", scale);
    el.style.setProperty("--glide", smooth ? "0.2s" : "0s");
    el.dataset.camera = mode;
  }

  function chooseScale(svg, width, height, row) {
    const [wide, tall] = [svg.clientWidth / (width + gutter()), svg.clientHeight / height];
    if (mode === "manual") return scale;
    if (mode === "fit") return Math.min(wide, tall, 2);
    // Before a class, the stepper's tree is written no smaller than the rest of its page.
    const isProjected = el.matches(":fullscreen:has(.ttt-stepper)") && el.clientWidth > 760;
    const least = isProjected ? (parseFloat(getComputedStyle(el).fontSize) + 0.01) / SMALLEST_TEXT : 0.85;
    if (svg.dataset.whole === "0") return clamp(Math.min(wide, svg.clientHeight / (3.1 * row)), least, 1.3 * least);
    const whole = Math.min(wide, tall, 2.4 * least);
    // Smaller text is worth it, if the whole tree is then in view.
    const smallest = el.querySelector(".ttt-uncover") ? 0.5 : 0.6; // There is no current node to follow there.
    return whole >= (isProjected ? 0.7 : smallest) ? whole : least;
  }

  // Moves just enough to keep a node in view. Unless the reader has taken over, it centres what fits.
  function follow(smooth, at) {
    const svg = tree();
    if (!svg?.clientWidth) return;
    const [width, height] = numbers(svg.dataset.size);
    const [focusX, focusY, column, row] = numbers(svg.dataset.focus);
    const [atX, atY] = at ?? [focusX, focusY];
    scale = chooseScale(svg, width, height, row);
    const slide = (shift, space, size, place, before, after, rest) => {
      if (mode === "manual") return clamp(shift, (before / 3 - place) * scale, space - (place + after / 3) * scale);
      if (size * scale <= space + 1) return (space - size * scale) * rest;
      const inView = clamp(shift, (before - place) * scale, space - (place + after) * scale);
      return clamp(inView, space - size * scale, 0);
    };
    x = slide(x, svg.clientWidth - gutter() * scale, width, atX, 1.5 * column, 1.5 * column, 0.5);
    y = slide(y, svg.clientHeight, height, atY, 1.4 * row, 1.7 * row, svg.dataset.whole / 2);
    apply(smooth);
  }

  // What lies under `pointer`, or else in the middle, stays where it is.
  function zoom(factor, pointer) {
    const box = tree().getBoundingClientRect();
    const aboutX = pointer ? pointer.clientX - box.left : box.width / 2;
    const aboutY = pointer ? pointer.clientY - box.top : box.height / 2;
    const ratio = clamp(scale * factor, 0.1, 4) / scale;
    [x, y] = [aboutX - (aboutX - x) * ratio, aboutY - (aboutY - y) * ratio];
    [scale, mode] = [scale * ratio, "manual"];
    apply(false);
  }

  function pan(byX, byY) {
    [x, y, mode] = [x + byX, y + byY, "manual"];
    apply(false);
  }

  function setMode(name) {
    mode = name;
    follow(true);
  }

  // A node that was opened stays under the pointer, unless its children would then be out of view.
  function showChildren(node) {
    const [, atY] = numbers(node.dataset.at);
    const [, , column, row] = numbers(tree().dataset.focus);
    const below = el.querySelectorAll(`[data-id^="${node.dataset.id.replace(/,?\)$/, ",")}"]`);
    const places = [node, ...below].map((each) => numbers(each.dataset.at)[0]);
    const [left, right] = [Math.min(...places) - 0.6 * column, Math.max(...places) + 0.6 * column];
    scale = clamp(tree().clientWidth / (right - left + gutter()), Math.min(scale, 0.6), scale);
    x = clamp(x, -left * scale, tree().clientWidth - (right + gutter()) * scale);
    y = clamp(y, (0.4 * row - atY) * scale, tree().clientHeight - (atY + 1.7 * row) * scale);
    apply(false);
  }

  el.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear();
    if (event.button === 0 && event.target.closest("[data-focus]")) pointers.set(event.pointerId, event);
  });
  el.addEventListener("pointerup", (event) => pointers.delete(event.pointerId));
  el.addEventListener("pointermove", (event) => {
    const before = event.buttons && pointers.get(event.pointerId);
    if (!before || (before.type === "pointerdown" && distance(before, event) < 5)) return;
    tree().setPointerCapture(event.pointerId); // This also stops the drag from ending as a click.
    const other = [...pointers.values()].find((each) => each !== before);
    if (other) zoom(distance(other, event) / distance(other, before), other);
    else pan(event.clientX - before.clientX, event.clientY - before.clientY);
    pointers.set(event.pointerId, event);
  });
  el.addEventListener("focusin", ({ target }) => {
    if (target.matches(".ttt-node:focus-visible")) follow(true, numbers(target.dataset.at));
  });
  el.addEventListener("wheel", (event) => {
    // A plain wheel must go on scrolling the notebook.
    if (!event.ctrlKey || !event.target.closest("[data-focus]")) return;
    event.preventDefault();
    zoom(event.deltaY < 0 ? 1.1 : 1 / 1.1, event);
  }, { passive: false });

  return {
    pan,
    in: () => zoom(1.25),
    out: () => zoom(0.8),
    fit: () => setMode("fit"),
    auto: () => setMode("auto"),
    // Opening a node can lengthen the legend, and so resize the tree.
    resized: () => (opened?.isConnected && mode === "auto" ? showChildren(opened) : follow(false)),
    hold(node) {
      anchor = { id: node.dataset.id, at: numbers(node.dataset.at), open: node.ariaExpanded };
    },
    painted() {
      const place = el.querySelector(".ttt-place")?.textContent;
      const held = anchor && el.querySelector(`.ttt-node[data-id="${anchor.id}"]`);
      if (held && held.ariaExpanded !== anchor.open) {
        x += (anchor.at[0] - numbers(held.dataset.at)[0]) * scale;
        opened = held;
        if (mode === "fit") follow(true);
        else showChildren(held);
        anchor = null;
      } else if (place !== lastPlace) {
        opened = null;
        follow(Boolean(lastPlace));
      }
      lastPlace = place;
    },
  };
}

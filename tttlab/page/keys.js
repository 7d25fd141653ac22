// Turns keys into presses of a panel's controls. A control names its key in `data-key`.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// The keys that clickers send, and the `data-key`s that each stands for, best first.
const FORWARD = ["Space", "ArrowRight"];
const CLICKER = { " ": FORWARD, PageDown: FORWARD, PageUp: ["ArrowLeft"], ArrowRight: ["ArrowRight"], ArrowLeft: ["ArrowLeft"] };
// On any other control, a double click or a key that is held down counts once.
const REPEATABLE = "[role=switch], [data-key^=Arrow], [data-view=in], [data-view=out], [data-action=undo], [data-action=shuffle]";
const TEXT_BOX = "input:not([type=range])";
const USES_KEYS = "input:not(.ttt *), textarea, [contenteditable=true], [role^=menu], [role=slider], dialog";

const focusPanel = (el) => el.querySelector("section")?.focus({ preventScroll: true });
const isForTheNotebook = (event) =>
  event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");

function listenForKeys(el, { press, act, pan }, signal) {
  let clicked; // A control that the mouse focused does not keep the keys.
  let isLastUsed; // Of the panels that a clicker can work.

  function pressShortcut({ target, key, repeat }) {
    const controls = (CLICKER[key] ?? [key]).map((name) => el.querySelector(`[data-key="${CSS.escape(name)}"]`));
    const control = controls.find(Boolean);
    if (!control) return false;
    // A text box sends its text as it is left.
    if (target === clicked || target.matches(TEXT_BOX) || !el.contains(target)) focusPanel(el);
    if (!repeat || control.matches(REPEATABLE)) press(control);
    return true;
  }

  function controlNeedsKey({ target, key }) {
    if (key.startsWith("Page")) return false;
    if (target.matches(TEXT_BOX) || (key in ARROWS && target.closest("[data-cols]"))) return true;
    if (target === clicked) return false;
    if (key === " ") return target.matches("button, select, summary, a, [role=button]");
    return target.matches("select") && ARROWS[key]?.[1];
  }

  function moveOnBoard(board, square, [right, down]) {
    const squares = [...board.querySelectorAll("button")];
    const cols = Number(board.dataset.cols);
    const at = squares.indexOf(square);
    const rowStart = at - (at % cols) + down * cols;
    squares[rowStart + clamp((at % cols) + right, 0, cols - 1)]?.focus();
    clicked = null;
  }

  // Returns true if the key was one of ours.
  function keyInside(event) {
    const { target, key } = event;
    const [board, arrow] = [target.closest("[data-cols]"), ARROWS[key]];
    if (key === "Enter" && event.repeat && !target.matches(REPEATABLE)) return true;
    // Inside a notebook, Lab cancels Enter in a text box, so no change event would follow.
    if (key === "Enter" && target.matches(TEXT_BOX)) act(target.dataset.action ?? "check", target.value);
    else if (board && arrow) moveOnBoard(board, target, arrow);
    else if (target.matches("g[role=button]") && (key === "Enter" || controlNeedsKey(event))) press(target);
    else if (controlNeedsKey(event)) return false;
    else if (arrow && event.shiftKey && el.querySelector("[data-focus]")) pan(-60 * arrow[0], -60 * arrow[1]);
    // With nothing to step, a clicker must still not press the last button again or change a menu.
    else return pressShortcut(event) || (target === clicked && key in CLICKER);
    return true;
  }

  // After a click elsewhere, the panel keeps the clicker's keys while its middle is on the screen.
  function keyOutside(event) {
    const { top, height } = el.getBoundingClientRect();
    const middle = top + height / 2;
    if (!isLastUsed || document.fullscreenElement || middle <= 0 || middle > innerHeight) return false;
    if (event.shiftKey || event.target.closest(USES_KEYS) || controlNeedsKey(event)) return false;
    return (event.key in CLICKER || event.target === document.body) && pressShortcut(event);
  }

  // Lab runs a cell only if no text box has the focus, and the focused button must not be pressed too.
  function passToCell(event) {
    const cell = el.closest(".jp-Cell");
    cell?.focus({ preventScroll: true });
    cell?.dispatchEvent(new KeyboardEvent("keydown", event));
    return true;
  }

  function isOurs(event) {
    const { target, key } = event;
    if (key === "Tab") clicked = null;
    if (!el.contains(target)) return !isForTheNotebook(event) && keyOutside(event);
    // Lab must not take our keys, or "x" would cut the cell. Ctrl+S and Shift+Enter are still its own.
    const isEditing = target.matches("input") && key !== "Enter" && key !== "s";
    target.toggleAttribute("data-lm-suppress-shortcuts", !isForTheNotebook(event) || isEditing);
    return isForTheNotebook(event) && key === "Enter" && passToCell(event);
  }

  function noteUse({ type, target }) {
    if (type === "pointerdown") clicked = (target.closest("label")?.control ?? target).closest("button, select, [tabindex]");
    if (target.closest(".ttt")?.querySelector("[data-key^=Arrow], [data-key=Space]")) isLastUsed = el.contains(target);
  }

  function consume(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  const first = { capture: true, signal };
  window.addEventListener("pointerdown", noteUse, first);
  window.addEventListener("focusin", noteUse, first);
  window.addEventListener("keydown", (event) => isOurs(event) && consume(event), first);
  el.addEventListener("keydown", (event) => isForTheNotebook(event) || (keyInside(event) && consume(event)));
}

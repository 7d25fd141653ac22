// Takes turns and keeps the score. All else is looked up in the table: see opponent/table.py.

const { frames, table, levels } = data;
const results = [];
let [human, level, showsValues] = data.settings;
let turns = [];

const side = (count = turns.length) => "XO"[count % 2];
const cells = (count = turns.length) => turns[count - 1]?.cells ?? ".........";
const row = (count) => table[cells(count)];
const after = (square) => [...cells()].with(square, side()).join("");
const isOver = () => row().length < 5;
const isOpen = (square) => !isOver() && cells()[square] === ".";
const isComputer = (count) => ![side(count), "both"].includes(human);
const canUndo = () => turns.length > Number(isComputer(0));
const easiest = (last) => levels.find((name) => name === last || turns.some((turn) => turn.level === name));
const scoreName = (name, place) => [human === "both" || name, place].join();

function thisResult() {
  if (!isOver()) return [];
  const winner = row()[0] ? Number(side() === (human === "O" ? "O" : "X")) : 2;
  return [scoreName(easiest(), winner)];
}

function play(square) {
  turns.push({ square, level, cells: after(square) });
}

function act(action, value) {
  const square = parseInt(value);
  if (action === "square" && isOpen(square)) play(square);
  if (action === "level") level = value;
  if (action === "values") showsValues = !showsValues;
  if (action === "undo" && canUndo()) turns.splice(isComputer(turns.length - 1) ? -2 : -1);
  if (action === "new" || action === "human") {
    results.push(...thisResult());
    [turns, human] = [[], value ?? human];
  }
  if (!isOver() && isComputer()) {
    const choices = row()[2][levels.indexOf(level)];
    play(choices[Math.floor(Math.random() * choices.length)]);
  }
  show();
}

function show() {
  const page = document.createElement("div");
  page.innerHTML = frames[`${human} ${isOver() ? row()[0] : side()}`];
  const find = (selector) => page.querySelector(selector);
  const [winning, strokes] = isOver() ? row().slice(2) : [[], []];
  page.querySelectorAll("[data-action=square]").forEach((button, square) => {
    const mark = cells()[square];
    const [value, words] = isOpen(square) && showsValues ? table[after(square)] : [];
    const isLast = button.classList.toggle("ttt-last", square === turns.at(-1)?.square);
    const notes = [mark.replace(".", "empty"), isLast && "last move", winning.includes(square) && "winning line", words];
    button.setAttribute("aria-label", `Square ${square}: ${notes.filter(Boolean).join(", ")}`);
    button.setAttribute("aria-disabled", !isOpen(square));
    const shape = find("template").content.children["XO".indexOf(mark)]?.outerHTML;
    const content = words ? `<span class="ttt-value-${value}">${words}</span>` : shape ?? "";
    button.innerHTML = `<small>${square}</small>${content}`;
  });
  find(".ttt-strike").innerHTML = strokes
    .map(([a, b]) => `<line x1="${a % 3}" y1="${Math.floor(a / 3)}" x2="${b % 3}" y2="${Math.floor(b / 3)}"/>`)
    .join("");
  find("[data-action=undo]").setAttribute("aria-disabled", !canUndo());
  find("[data-action=values]").setAttribute("aria-checked", showsValues);
  find(`[value=${level}]`)?.setAttribute("selected", "");
  if (!showsValues) find(".ttt-remark").textContent = "";
  const reply = turns.findLastIndex((_, count) => isComputer(count));
  if (reply >= 0) {
    const [plain, pruned] = row(reply).slice(3).map((nodes) => nodes.toLocaleString("en"));
    find(".ttt-thought").innerHTML = `${side(reply)} took square ${turns[reply].square}. A full search for that move visits <b>${plain} nodes</b> without pruning, and <b>${pruned} nodes</b> with pruning.`;
  }
  const scored = isOver() && level !== turns.at(-1).level ? level : easiest(level);
  find(".ttt-legend b")?.replaceChildren(find(`[value=${scored}]`).text);
  if (scored === level) find(".ttt-legend")?.remove();
  page.querySelectorAll(".ttt-counts b").forEach((count, place) => {
    count.textContent = [...results, ...thisResult()].filter((name) => name === scoreName(scored, place)).length;
  });
  paint(page.innerHTML);
}

const paint = mount(panel, act);
act();

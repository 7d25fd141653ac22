// Shows the steps that Python has rendered beforehand.

const { lines, steps } = data;
let [index, playing] = [0, false];

function act(action, value) {
  const last = steps.length - 1;
  if (action === "play") [index, playing] = [index === last ? 0 : index, !playing && last > 0];
  else if (action === "tick") [index, playing] = [index + 1, index + 1 < last];
  else [index, playing] = [action === "go" ? Number(value) : steps[index].targets[value], false];
  paint(steps[index][playing ? "playing" : "paused"].map((line) => lines[line]).join("\n"));
}

const paint = mount(panel, act);
act("go", 0);

// Paints a step at once if Python has sent it ahead. Python still gets every press, and its answer is final.

const NEARBY = [1, 2, -1, 3, 4, 5, 6, 7, 8, -2]; // The steps to ask for, the most urgent first.
const KEPT = 20; // How far behind or ahead a step is still kept.

function lookAhead(el, send, paint) {
  const frames = new Map(); // By step. One that is on its way is null.
  let unanswered = []; // The presses that Python has not answered yet.
  let version, timer;
  const stepper = () => el.querySelector("[data-answered]")?.dataset;

  function askForFrames() {
    const page = stepper();
    if (!page || page.tick) return;
    const [index, last] = [Number(page.index), JSON.parse(page.targets).end];
    for (const step of frames.keys()) if (Math.abs(step - index) > KEPT) frames.delete(step);
    const wanted = NEARBY.map((by) => index + by).filter((step) => step >= 0 && step <= last && !frames.has(step));
    for (const step of wanted) frames.set(step, null);
    if (wanted.length) send({ action: "ahead", value: [version, wanted] });
  }

  return {
    press(action, value) {
      const page = stepper();
      if (!page || el.dataset.dead) return send({ action, value });
      const step = { move: JSON.parse(page.targets)[value], go: Number(value) }[action];
      // After a press that is still to be painted, we cannot tell where this one leads.
      const frame = unanswered.every((press) => press.isPainted) && frames.get(step);
      const id = Math.random().toString(36).slice(2);
      unanswered.push({ id, isPainted: Boolean(frame) });
      send({ action, value, press_id: id });
      if (!frame) return;
      paint(frame);
      askForFrames();
    },
    answered(html) {
      const id = html.match(/data-answered="(\w*)"/)?.[1];
      unanswered = id === undefined ? [] : unanswered.slice(unanswered.findIndex((press) => press.id === id) + 1);
      if (unanswered.some((press) => press.isPainted)) return; // The page is further on already.
      paint(html);
      if (stepper()?.version !== version) frames.clear();
      version = stepper()?.version;
      // While the slider is being dragged, frames would only delay Python's answers.
      clearTimeout(timer);
      timer = setTimeout(askForFrames, unanswered.length ? 1000 : 150);
    },
    received(frame) {
      if (frame.version === version) frames.set(frame.index, frame.html);
    },
  };
}

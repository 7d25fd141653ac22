// Paints a step at once if Python has sent it ahead. Python still hears every press, and has the last word.

const NEARBY = [1, 2, -1, 3, 4, 5, 6, 7, 8, -2]; // The steps to ask for, the most urgent first.
const KEPT = 20; // How far behind or ahead a step is still kept.

function lookAhead(el, send, paint) {
  const frames = new Map(); // By step. One that is on its way is null.
  let unheard = []; // The presses that Python has not answered yet.
  let edition, timer;
  const stepper = () => el.querySelector("[data-edition]")?.dataset;

  function askForFrames() {
    const page = stepper();
    if (!page || page.tick) return;
    const [index, last] = [Number(page.index), JSON.parse(page.targets).end];
    for (const step of frames.keys()) if (Math.abs(step - index) > KEPT) frames.delete(step);
    const wanted = NEARBY.map((by) => index + by).filter((step) => step >= 0 && step <= last && !frames.has(step));
    for (const step of wanted) frames.set(step, null);
    if (wanted.length) send("ahead", [edition, wanted]);
  }

  return {
    press(action, value) {
      const page = stepper();
      if (!page || el.dataset.dead) return send(action, value);
      const step = { move: JSON.parse(page.targets)[value], go: Number(value) }[action];
      // After a press that is still to be painted, there is no telling where this one leads.
      const frame = unheard.every((press) => press.isPainted) && frames.get(step);
      const ticket = Math.random().toString(36).slice(2);
      unheard.push({ ticket, isPainted: Boolean(frame) });
      send("press", [ticket, action, value]);
      if (!frame) return;
      paint(frame);
      askForFrames();
    },
    answered(html) {
      const ticket = html.match(/data-heard="(\w*)"/)?.[1];
      unheard = ticket === undefined ? [] : unheard.slice(unheard.findIndex((press) => press.ticket === ticket) + 1);
      if (unheard.some((press) => press.isPainted)) return; // The page is further on already.
      paint(html);
      if (stepper()?.edition !== edition) frames.clear();
      edition = stepper()?.edition;
      // While the slider is being dragged, Python has better things to do.
      clearTimeout(timer);
      timer = setTimeout(askForFrames, unheard.length ? 1000 : 150);
    },
    received(frame) {
      if (frame.edition === edition) frames.set(frame.index, frame.html);
    },
  };
}

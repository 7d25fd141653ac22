// Runs the race. Python has sent the time of each bar and each remark.

function liveComparison(el) {
  let nodes = 0; // Infinity while "Show result" is on.
  let isRunning = false;
  let frame, lastRace;
  const find = (selector) => el.querySelector(`.ttt-map ${selector}`);
  const lanes = () => [...el.querySelectorAll(".ttt-lane")];
  const isOver = () => nodes >= Number(find("input").max);

  function showLane(lane) {
    const { times, bars, remarks } = lane.dataset;
    const count = Math.min(Math.floor(nodes), lane.dataset.nodes);
    const due = times.split(" ").filter((time) => Number(time) <= count).length;
    const [path, d] = [lane.querySelector(".ttt-visited"), bars.split("z", due).join("z")];
    if (path.getAttribute("d") !== d) path.setAttribute("d", d);
    lane.querySelector(".ttt-counter").textContent = `${count.toLocaleString("en-US")} node${count === 1 ? "" : "s"}`;
    lane.querySelector(".ttt-lane-remark").textContent = JSON.parse(remarks).findLast(([from]) => from <= count)[1];
  }

  function show() {
    isRunning &&= !isOver();
    el.classList.toggle("ttt-race-over", isOver());
    find("input").value = Math.min(nodes, find("input").max);
    find("[role=switch]").ariaChecked = nodes === Infinity;
    // The text node stays, or a click that began on it would be lost.
    find("button").firstChild.nodeValue = isRunning ? "Pause" : nodes && !isOver() ? "Go on" : "Race";
    lanes().forEach(showLane);
  }

  function moveTo(count) {
    [nodes, isRunning] = [count, false];
    show();
  }

  function run(before) {
    frame = requestAnimationFrame((now) => {
      if (!isRunning || !find("input")?.isConnected) return;
      // A hidden tab gets no frames, and must not leap ahead when it is shown again.
      const seconds = Math.min(now - (before ?? now), 250) / 1000;
      // A race that is started during a recount waits for the new maps.
      if (!el.querySelector(".ttt-stale")) nodes += seconds * find("select").value;
      show();
      run(now);
    });
  }

  for (const type of ["input", "click"]) {
    el.addEventListener(type, (event) => {
      if (event.target === find("input")) {
        event.stopPropagation();
        moveTo(Number(event.target.value));
      } else if (isRunning && event.target.closest("[data-action]")) moveTo(nodes);
    }, { capture: true });
  }
  el.addEventListener("focusin", ({ target }) => target.matches(".ttt-live input") && target.select());

  return {
    race() {
      if (isOver()) nodes = 0;
      isRunning = !isRunning;
      show();
      cancelAnimationFrame(frame);
      run();
    },
    toggleResult: () => moveTo(nodes === Infinity ? 0 : Infinity),
    // After a repaint, new maps begin empty.
    showRace() {
      const race = lanes().map((lane) => lane.dataset.times).join();
      if (race !== lastRace && nodes !== Infinity) nodes = 0;
      lastRace = race;
      if (!find("input") || el.querySelector(".ttt-error:not(:empty)")) isRunning = false;
      if (find("input")) show();
    },
  };
}

// The live comparison's race. Python has sent when each piece of each map is visited, and what to
// say when. Its state is kept in the page, so a repaint ends it.

function liveComparison(el) {
  let frame;

  function showLane(lane, nodes) {
    const { times, remarks } = lane.dataset;
    const path = lane.querySelector(".ttt-visited");
    const due = times.split(" ").filter((time) => Number(time) <= nodes).length;
    if (String(due) !== path.dataset.due) {
      const pieces = (path.dataset.pieces ??= path.getAttribute("d")).split("z");
      path.setAttribute("d", pieces.slice(0, due).join("z"));
      path.dataset.due = due;
    }
    const count = Math.min(nodes, lane.dataset.nodes);
    lane.querySelector(".ttt-counter").textContent = `${count.toLocaleString("en-US")} node${count === 1 ? "" : "s"}`;
    lane.querySelector(".ttt-lane-remark").textContent = JSON.parse(remarks).findLast(([from]) => from <= nodes)[1];
  }

  function show(map, at, isRunning) {
    const isOver = at >= Number(map.dataset.length);
    map.dataset.at = map.querySelector("input").value = Math.min(at, map.dataset.length);
    map.dataset.race = isOver ? "over" : isRunning ? "running" : "paused";
    const label = { over: "Race", running: "Pause", paused: "Go on" }[map.dataset.race];
    // The text node stays, or a click that began on it would be lost.
    map.querySelector("button").firstChild.nodeValue = label;
    for (const lane of map.querySelectorAll(".ttt-lane")) showLane(lane, Math.floor(at));
  }

  function run(map, before) {
    frame = requestAnimationFrame((now) => {
      if (map.dataset.race !== "running" || !map.isConnected) return;
      // A hidden tab gets no frames, and must not leap ahead when it is shown again.
      const seconds = Math.min(now - (before ?? now), 250) / 1000;
      show(map, Number(map.dataset.at) + seconds * map.querySelector("select").value, true);
      run(map, now);
    });
  }

  el.addEventListener("input", (event) => {
    if (!event.target.matches(".ttt-map input")) return;
    event.stopPropagation();
    show(event.target.closest(".ttt-map"), Number(event.target.value), false);
  }, { capture: true });
  el.addEventListener("focusin", ({ target }) => target.matches(".ttt-editor input") && target.select());

  return {
    race() {
      const map = el.querySelector(".ttt-map");
      const { race, at } = map.dataset;
      show(map, race === "running" || race === "paused" ? Number(at) : 0, race !== "running");
      cancelAnimationFrame(frame);
      run(map);
    },
  };
}

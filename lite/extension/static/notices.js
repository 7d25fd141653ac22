// A strip at the foot of the page, with a line for each thing that the reader should know.

const strip = document.body.appendChild(document.createElement("div"));
strip.className = "ttt-notices";
strip.setAttribute("role", "status");
for (const sheet of ["notices.css", "pictures.css"]) {
  const href = new URL(sheet, import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
}

// Replaces the line on a topic, or with no text removes it. `buttons` maps labels to actions.
export function say(topic, text, buttons = {}) {
  const old = strip.querySelector(`[data-topic=${topic}]`);
  if (old?.textContent === text + Object.keys(buttons).join("")) return; // It may be under a finger.
  old?.remove();
  if (!text) return;
  const line = strip.appendChild(document.createElement("p"));
  line.dataset.topic = topic;
  line.append(Object.assign(document.createElement("span"), { textContent: text }));
  for (const [textContent, onclick] of Object.entries(buttons)) {
    line.append(Object.assign(document.createElement("button"), { textContent, onclick }));
  }
}

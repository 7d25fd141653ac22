// The page's settings, and a strip at its foot with a line for each thing that the reader should know.

export const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
export const query = new URLSearchParams(location.search);

const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
const strip = add(document.body, "div", { className: "ttt-notices", role: "status" });
add(document.head, "link", { rel: "stylesheet", href: new URL("page.css", import.meta.url) });

export const addressOf = (path) => `${config.baseUrl}notebooks/index.html?path=${encodeURIComponent(path)}`;

// Replaces the line on a topic, or with no text removes it. `buttons` maps labels to actions,
// and a button with no action removes its line.
export function say(topic, text, buttons = {}) {
  const old = strip.querySelector(`[data-topic=${topic}]`);
  if (old?.textContent === text + Object.keys(buttons).join("")) return; // It may be under a finger.
  old?.remove();
  if (!text) return;
  const line = add(strip, "p");
  line.dataset.topic = topic;
  add(line, "span", { textContent: text });
  for (const [textContent, action] of Object.entries(buttons)) {
    add(line, "button", { textContent, onclick: action ?? (() => line.remove()) });
  }
}

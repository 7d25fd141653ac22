// What every saved page shares. Its own script comes next, and paints `data` in `panel`.

const themeSwitch = document.getElementById("theme");
function setDark(isDark) {
  document.body.dataset.jpThemeLight = !isDark;
  themeSwitch.setAttribute("aria-checked", isDark);
}
setDark(matchMedia("(prefers-color-scheme: dark)").matches);
themeSwitch.addEventListener("click", () => setDark(document.body.dataset.jpThemeLight === "true"));

const panel = document.getElementById("panel");
const packed = Uint8Array.from(atob(document.getElementById("data").textContent), (c) => c.charCodeAt(0));
const data = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
// After the first paint. In a frame on somebody's page, taking the keyboard would scroll that page.
if (window.top === window) queueMicrotask(() => panel.querySelector("section")?.focus());

// Pyodide's files: whether they can be fetched, and those that later lessons will need.

import { config } from "./page.js";

const { pyodideUrl } = config.litePluginSettings["@jupyterlite/pyodide-kernel-extension:kernel"];
const FOR_LATER = ["matplotlib", "networkx"];

async function fetchFile(name, options) {
  const response = await fetch(new URL(name, new URL(pyodideUrl, location)), options);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.blob();
}

// JupyterLite reports no failure. Its kernel rejects a promise with a string, or without its wasm just hangs.
export function onFailure(action) {
  addEventListener("unhandledrejection", ({ reason }) => {
    if (typeof reason === "string" && !reason.endsWith("was disposed")) action();
  });
  fetchFile("pyodide.asm.wasm", { method: "HEAD" }).catch(action);
}

// Into the browser's cache only: to install them would hold up the kernel.
export async function fetchForLater() {
  if (navigator.connection?.saveData) return;
  const { packages } = JSON.parse(await (await fetchFile("pyodide-lock.json")).text());
  const names = new Set(FOR_LATER);
  for (const name of names) {
    const { depends, file_name } = packages[name.replaceAll("_", "-")];
    for (const each of depends) names.add(each);
    await fetchFile(file_name, { priority: "low" }).catch(console.warn);
  }
}

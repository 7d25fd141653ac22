// Changes only what differs, so that focus, scrolling and half-typed text survive a repaint.

const idOf = (node) => node.dataset?.id;

function patchChildren(parent, wanted) {
  const byId = new Map([...parent.childNodes].filter(idOf).map((node) => [idOf(node), node]));
  const wantedIds = new Set([...wanted.childNodes].map(idOf));
  for (const [id, node] of byId) if (!wantedIds.has(id)) node.remove();
  [...wanted.childNodes].forEach((fresh, index) => {
    const here = parent.childNodes[index];
    const unnamedHere = here && !idOf(here) ? here : null;
    const old = idOf(fresh) ? byId.get(idOf(fresh)) : unnamedHere;
    const kept = old && old.nodeName === fresh.nodeName;
    if (!kept || old !== here) parent.insertBefore(kept ? old : fresh.cloneNode(true), here ?? null);
    if (kept) patch(old, fresh);
    else if (old) old.remove();
  });
  while (parent.childNodes.length > wanted.childNodes.length) parent.lastChild.remove();
}

function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
  // A sheet's box follows its attribute until it is typed in. After that, a repaint may lag behind it.
  const inUse = old.matches(old.type === "range" ? ":active" : "input:focus, [data-field]");
  if (old.matches("input, select:not([data-speed])") && !inUse) old.value = fresh.value;
}

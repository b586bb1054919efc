// Conveniences only: the pages work without this script, and all reasoning happens on the server.

const KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };

// A lesson holds several stages. Each puts its own prefix before its ids and field names.
let prefix = "";
const byId = (id) => document.getElementById(prefix + id);
const within = (selector) => byId("stage")?.querySelector(selector);

function actionOf({ request }) {
  const found = [...new URL(request.action, location.href).searchParams].find(([name]) => /^(\d+:)?act$/.test(name));
  return found ?? ["act", "search"];
}

// A click that waited behind another must start from the state that the other left.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  const parameters = new URLSearchParams(new FormData(document.getElementById("live")));
  parameters.set(...actionOf(ctx));
  ctx.request.action = `${new URL(ctx.request.action, location.href).pathname}?${parameters}`;
});

let before;
document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  prefix = actionOf(ctx)[0].slice(0, -"act".length);
  before = { centre: byId("viewport") && viewportCentre(), width: graphWidth(), focus: document.activeElement };
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  const [name, action] = actionOf(ctx);
  for (const chooser of document.querySelectorAll(".chooser[open]")) chooser.open = false;
  if (before.centre && graphWidth() && graphWidth() !== before.width) centreViewport(before.centre);
  if (/^(search|question|enlarge)/.test(action) || !before.centre) centreGraph();
  if (/^(view|path|next|back)/.test(action) && within(".arrows :is(.open, .blocked)")) centreGraph();
  if (/^(view|question|ask|start)/.test(action)) byId("working")?.scrollTo(0, 0);
  if (action.startsWith("pick")) showPicked();
  if (action.startsWith("open")) byId(`branch-${action.slice(5)}`)?.querySelector("ul > li")?.scrollIntoView({ block: "nearest" });
  if (/^(next|back|start)/.test(action)) showCurrentStep();
  if (!document.activeElement.checkVisibility() || (document.activeElement === document.body && before.focus !== document.body)) {
    const same = document.querySelector(`button[name="${name}"][value="${CSS.escape(action === "start" ? "next" : action)}"]`);
    (same?.checkVisibility() ? same : byId("working"))?.focus({ preventScroll: true });
  }
});

// A slider fills its field and sends it, one request at a time however fast it is dragged.
let sliding = null;
document.addEventListener("input", ({ target }) => {
  if (target.type !== "range") return;
  target.previousElementSibling.value = target.value;
  if (!sliding) target.parentElement.lastElementChild.click();
  sliding = { slider: target, sent: sliding?.sent ?? target.value, wanted: target.value };
});
document.addEventListener("htmx:finally:request", () => {
  const last = sliding;
  sliding = null;
  if (!last || last.sent === last.wanted) return;
  last.slider.value = last.wanted;
  last.slider.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (event.target.matches("input, textarea") && !event.key.startsWith("Page")) return;
  prefix = event.target.closest(".stage")?.id.slice(0, -"stage".length) ?? "";
  const menu = document.querySelector(".menu[open]");
  if (event.key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  } else if (event.key === "Escape") {
    (byId("unpick") ?? byId("leave"))?.click();
  } else if (event.key in KEYS && (byId("back") || byId("leave"))) {
    event.preventDefault();
    byId(KEYS[event.key])?.click();
  }
});

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

// Drag the background of the graph to pan it. Touch screens scroll it as they are.
document.addEventListener("pointerdown", (down) => {
  const viewport = down.target.closest(".viewport");
  if (!viewport || down.pointerType !== "mouse" || down.target === viewport || down.target.closest("button")) return;
  const drag = (move) => viewport.scrollBy(-move.movementX, -move.movementY);
  viewport.setPointerCapture(down.pointerId);
  viewport.addEventListener("pointermove", drag);
  viewport.addEventListener("lostpointercapture", () => viewport.removeEventListener("pointermove", drag), { once: true });
});

function graphWidth() {
  return byId("graph")?.getBoundingClientRect().width;
}

function viewportCentre() {
  const { scrollLeft, scrollTop, clientWidth, clientHeight, scrollWidth, scrollHeight } = byId("viewport");
  return { x: (scrollLeft + clientWidth / 2) / scrollWidth, y: (scrollTop + clientHeight / 2) / scrollHeight };
}

function centreViewport({ x, y }) {
  const viewport = byId("viewport");
  viewport.scrollTo(x * viewport.scrollWidth - viewport.clientWidth / 2, y * viewport.scrollHeight - viewport.clientHeight / 2);
}

function centreGraph() {
  if (byId("viewport")) centreIn(byId("viewport"), within(".node.centre"));
}

function centreIn(box, element) {
  const outer = box.getBoundingClientRect();
  const inner = element.getBoundingClientRect();
  const height = Math.min(inner.height, outer.height);
  box.scrollBy(inner.left + inner.width / 2 - outer.left - outer.width / 2, inner.top + height / 2 - outer.top - outer.height / 2);
}

function showIn(box, element) {
  if (!box || !element) return;
  const outer = box.getBoundingClientRect();
  const inner = element.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom || inner.left < outer.left || inner.right > outer.right) centreIn(box, element);
}

function showPicked() {
  showIn(byId("picked-sheet"), within(".inspector .cpt [aria-pressed]"));
  showIn(byId("viewport"), within(".node.lit"));
  // On a phone the inspector lies over the page, and must not hide what was picked.
  const [inspector, picked] = [byId("inspector"), byId("working")?.contains(document.activeElement) && document.activeElement];
  if (!inspector || !picked) return;
  const [cover, box] = [inspector.getBoundingClientRect(), picked.getBoundingClientRect()];
  if (box.right > cover.left && box.left < cover.right && box.top < cover.bottom) scrollBy(0, Math.max(0, box.bottom + 12 - cover.top));
}

function showCurrentStep() {
  within(".working .current:not(.formula *)")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

addEventListener("load", () => {
  for (const stage of document.querySelectorAll(".stage")) {
    prefix = stage.id.slice(0, -"stage".length);
    centreGraph();
    showPicked();
    if (!prefix) showCurrentStep();
  }
});

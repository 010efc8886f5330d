"use strict";
// Names and messages are other tenants' text. They reach the page only as text nodes.
const data = JSON.parse(document.getElementById("data").textContent);
const CLUSTER = "(cluster)";
const PAGE = 100;
const byId = (id) => document.getElementById(id);
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The model

const nodes = new Map();
function nodeOf(name, known) {
  if (!nodes.has(name)) nodes.set(name, { name, labels: [], children: [], gives: [], gets: [], secrets: [], problems: 0, ...known });
  return nodes.get(name);
}
data.namespaces.forEach((each) => nodeOf(each.name, { ...each, exists: true }));
for (const crossing of data.crossings) {
  crossing.giver = nodeOf(crossing.from || CLUSTER);
  crossing.getter = nodeOf(crossing.to || CLUSTER);
  crossing.giver.gives.push(crossing);
  crossing.getter.gets.push(crossing);
  crossing.getter.problems += crossing.problem ? 1 : 0;
  crossing.words = [crossing.source, crossing.target, crossing.problem, ...crossing.consents].join(" ").toLowerCase();
}
for (const secret of data.access.secrets) {
  nodeOf(secret.namespace).secrets.push(secret);
  secret.words = [secret.name, ...secret.subjects.map((each) => each.name)].join(" ").toLowerCase();
}
const order = [];
function visit(node, depth) {
  if (node.index !== undefined) return;
  Object.assign(node, { depth, index: order.push(node) - 1 });
  node.children.forEach((child) => visit(child, depth + 1));
  node.last = order.length - 1;
}
nodes.forEach((node) => nodes.get(node.parent)?.children.push(node));
nodes.forEach((node) => nodes.has(node.parent) || visit(node, 0));
nodes.forEach((node) => visit(node, 0)); // those in a cycle, which only a broken restore makes
const deepest = order.reduce((most, node) => Math.max(most, node.depth), 0);

const state = { chosen: null, query: "", hidden: new Set() };
const isShown = (crossing) => !state.hidden.has(crossing.way);
const isNamed = (node) => [node.name, ...node.labels].some((text) => text.toLowerCase().includes(state.query));
const isFound = (crossing) => crossing.words.includes(state.query) || crossing.giver.named || crossing.getter.named;
const isSought = (secret) => secret.words.includes(state.query);

// The list

function buildList() {
  for (const node of order) {
    const counts = [node.gives.length && `${node.gives.length}↑`, node.gets.length && `${node.gets.length}↓`];
    node.row = element("button", { onclick: () => choose(node), className: node.problems ? "problem" : "" },
      element("span", {}, node.name), element("small", {}, counts.filter(Boolean).join(" ")));
    node.row.style.setProperty("--depth", node.depth);
    byId("tree").append(node.row);
  }
  for (const [way, title] of Object.entries(data.ways)) {
    const box = element("input", { type: "checkbox", checked: true });
    box.onchange = () => { state.hidden[box.checked ? "delete" : "add"](way); refresh(); };
    box.style.setProperty("--way", `var(--${way}, var(--faint))`);
    byId("ways").append(element("label", {}, box, ` ${title}`));
  }
}

function filterList() {
  const inWords = (crossing) => isShown(crossing) && crossing.words.includes(state.query);
  for (const node of order) {
    node.named = isNamed(node);
    node.found = node.named || node.gives.some(inWords) || node.gets.some(inWords) || node.secrets.some(isSought);
  }
  for (const node of [...order].reverse()) node.row.hidden = !(node.found || node.children.some((child) => !child.row.hidden));
  byId("found").textContent = state.query ? `${counted(order.filter((node) => node.found).length, "namespace")} found` : "";
}

// The details

const link = (node) => element("button", { onclick: () => choose(node, true) }, node.name);

function card(crossing) {
  const made = element("article", {},
    element("strong", {}, crossing.source), " ", link(crossing.giver), " → ", link(crossing.getter),
    element("p", {}, [crossing.way, crossing.detail, crossing.target].filter(Boolean).join(" · ")),
    element("p", {}, crossing.consents.length ? `Consent: ${crossing.consents.join("; ")}` : ""),
    element("p", { className: "problem" }, crossing.problem));
  made.style.setProperty("--way", `var(--${crossing.problem ? "problem" : crossing.way}, var(--faint))`);
  return made;
}

function section(title, crossings) {
  const rank = (crossing) => (crossing.problem ? 0 : crossing.way === "inherited" ? 2 : 1);
  const rest = crossings.filter(isShown).filter(isFound).sort((a, b) => rank(a) - rank(b));
  if (!rest.length) return "";
  return paged(element("section", {}, element("h3", {}, `${title} (${rest.length})`)), rest, card);
}

function paged(holder, items, show) {
  const rest = [...items], more = element("button", {}, "Show more");
  holder.append(more);
  more.onclick = () => { more.before(...rest.splice(0, PAGE).map(show)); if (!rest.length) more.remove(); };
  more.onclick();
  return holder;
}

// Who can reach each shared Secret. Steps are numbers in a table of sentences, as most recur.

function pathOf({ route, steps, also, part }) {
  return element("div", { className: "path" }, element("small", {}, [route, part].filter(Boolean).join(" · ")),
    element("ol", {}, ...steps.map((step) => element("li", {}, data.access.steps[step]))),
    also.length ? element("p", {}, `The same binding also allows: ${also.join(", ")}.`) : "");
}

const readerOf = (subject) => element("div", { className: "reader" }, element("b", {}, subject.name), ...subject.paths.map(pathOf));

function readersOf(secret, isWhole) {
  const sought = secret.subjects.filter((each) => isWhole || each.name.toLowerCase().includes(state.query));
  const count = `${secret.cut || data.access.unread.length ? "at least " : ""}${counted(secret.subjects.length, "subject")}`;
  const made = element("details", {}, element("summary", {}, `${secret.name} in ${secret.namespace}: ${count}`));
  const rest = `Not all are on this page. Run: hedgerow who ${secret.name} -n ${secret.namespace}`;
  made.addEventListener("toggle", () => paged(made, sought, readerOf).append(secret.cut ? element("p", {}, rest) : ""), { once: true });
  return made;
}

function accessSection(secrets) {
  const isWhole = (secret) => nodes.get(secret.namespace).named || secret.name.includes(state.query);
  const shown = secrets.filter((each) => isWhole(each) || isSought(each));
  if (!shown.length) return "";
  const made = element("section", { id: "access" }, element("h4", {}, `Who can reach a shared Secret (${shown.length})`),
    ...data.access.unread.map((each) => element("p", { className: "problem" }, `Not complete: ${each}`)),
    ...data.access.notes.map((each) => element("p", {}, each)));
  return paged(made, shown, (each) => readersOf(each, isWhole(each)));
}

function secretsOf(node) {
  const copied = (secret) => node.gets.some((each) => each.from === secret.namespace && each.source === secret.name);
  return [...node.secrets, ...data.access.secrets.filter(copied)];
}

function showDetails() {
  const node = state.chosen;
  if (!node) {
    const problems = data.crossings.filter((each) => each.problem);
    byId("details").replaceChildren(element("h2", {}, "All namespaces"),
      element("p", {}, "Click a namespace to see what it gives and gets."),
      ...data.notes.map((note) => element("p", { className: "problem" }, note)),
      state.query ? section("Found", data.crossings) : section("Problems", problems),
      state.query ? accessSection(data.access.secrets) : "");
    return;
  }
  const parent = nodes.get(node.parent);
  byId("details").replaceChildren(element("h2", {}, node.name),
    element("p", {}, ...(parent ? ["Below ", link(parent), ". "] : []),
      node.last > node.index ? `${counted(node.last - node.index, "namespace")} below it.` : "",
      node.exists || node.name === CLUSTER ? "" : "There is no such namespace."),
    element("p", {}, node.labels.join(", ")), accessSection(secretsOf(node)),
    section("Gets", node.gets), section("Gives", node.gives));
}

// The ring: namespaces in the order of the tree, a band over each subtree, a chord for each pair and way.

const canvas = byId("ring");
const angleOf = (index) => (index / order.length) * 2 * Math.PI - Math.PI / 2;
const pointOf = (index, radius) => [Math.cos(angleOf(index)) * radius, Math.sin(angleOf(index)) * radius];

function draw() {
  const { width, height } = canvas.getBoundingClientRect();
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext("2d"), styles = getComputedStyle(document.body);
  const colour = (name) => styles.getPropertyValue(`--${name}`) || styles.getPropertyValue("--faint");
  const radius = Math.max(Math.min(width, height) / 2 - 115, 90), band = Math.min(7, 40 / (deepest + 1));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, canvas.width / 2, canvas.height / 2);
  const lit = drawChords(pen, colour, radius - band * deepest - 10);
  Object.assign(pen, { strokeStyle: colour("inherited"), lineWidth: band - 2, globalAlpha: 0.55 });
  for (const node of order.filter((each) => each.last > each.index)) {
    pen.beginPath();
    pen.arc(0, 0, radius - band * (deepest - node.depth) - 3, angleOf(node.index - 0.35), angleOf(node.last + 0.35));
    pen.stroke();
  }
  drawNames(pen, colour, radius, lit);
}

function drawChords(pen, colour, radius) {
  const chords = new Map(), lit = new Set([state.chosen]);
  for (const crossing of data.crossings.filter(isShown)) {
    const { giver, getter } = crossing, way = crossing.problem ? "problem" : crossing.way;
    const bright = isFound(crossing) && (!state.chosen || giver === state.chosen || getter === state.chosen);
    if (bright) lit.add(giver).add(getter);
    const key = `${giver.index} ${getter.index} ${way}`;
    if (bright || !chords.has(key)) chords.set(key, { from: giver.index, to: getter.index, way, bright });
  }
  const crowd = [...chords.values()].filter((each) => each.bright).length;
  for (const { from, to, way, bright } of chords.values()) {
    const apart = Math.min(Math.abs(from - to), order.length - Math.abs(from - to)) / order.length;
    const pull = radius * Math.max(0.1, 0.92 - 2.6 * apart), alarm = way === "problem";
    const alpha = !bright ? 0.07 : alarm ? 1 : Math.max(0.12, Math.min(0.8, 40 / crowd));
    Object.assign(pen, { strokeStyle: colour(way), globalAlpha: alpha, lineWidth: alarm ? 2 : 1.3 });
    pen.beginPath();
    pen.moveTo(...pointOf(from, radius));
    pen.bezierCurveTo(...pointOf(from, pull), ...pointOf(to, pull), ...pointOf(to, radius));
    pen.stroke();
  }
  return lit;
}

function drawNames(pen, colour, radius, lit) {
  const step = (2 * Math.PI * radius) / order.length, taken = new Set(), gap = Math.ceil(12 / step) - 1;
  const isLit = (node) => lit.has(node) || (!state.chosen && node.found);
  const weight = (node) => (node === state.chosen ? 1e9 : isLit(node) * 1e6 + node.problems * 1e3 + node.gives.length);
  for (const node of [...order].sort((a, b) => weight(b) - weight(a))) {
    Object.assign(pen, { fillStyle: colour(node.problems ? "problem" : "ink"), globalAlpha: isLit(node) ? 1 : 0.35 });
    pen.beginPath();
    pen.arc(...pointOf(node.index, radius), Math.max(0.8, Math.min(3, step / 2.5)), 0, 2 * Math.PI);
    pen.fill();
    if (taken.has(node.index)) continue; // where names would overlap, the weightier one is written
    for (let near = -gap; near <= gap; near++) taken.add((node.index + near + order.length) % order.length);
    const flipped = Math.cos(angleOf(node.index)) < 0, name = node.name.length > 19 ? `${node.name.slice(0, 18)}…` : node.name;
    pen.save();
    pen.rotate(angleOf(node.index) + (flipped ? Math.PI : 0));
    Object.assign(pen, { textAlign: flipped ? "right" : "left", textBaseline: "middle" });
    pen.font = `${node === state.chosen ? "bold " : ""}11px system-ui, sans-serif`;
    pen.fillText(name, (flipped ? -1 : 1) * (radius + 8), 0);
    pen.restore();
  }
}

function nodeAt(event) {
  const x = event.offsetX - canvas.clientWidth / 2, y = event.offsetY - canvas.clientHeight / 2;
  if (Math.hypot(x, y) < Math.min(canvas.clientWidth, canvas.clientHeight) / 2 - 170) return null;
  const turn = (Math.atan2(y, x) + 2.5 * Math.PI) / (2 * Math.PI);
  return order[Math.round(turn * order.length) % order.length] ?? null;
}

function choose(node, reveal) {
  state.chosen?.row.removeAttribute("aria-current");
  state.chosen = node === state.chosen && !reveal ? null : node;
  state.chosen?.row.setAttribute("aria-current", "true");
  if (reveal) node?.row.scrollIntoView({ block: "nearest" });
  refresh();
}

function refresh() {
  filterList();
  showDetails();
  draw();
}

const problems = data.crossings.filter((each) => each.problem).length;
byId("summary").textContent = [counted(data.namespaces.length, "namespace"), counted(data.crossings.length, "crossing"),
  counted(problems, "problem"), data.time].join(" · ");
byId("search").oninput = (event) => { state.query = event.target.value.trim().toLowerCase(); refresh(); };
canvas.onclick = (event) => choose(nodeAt(event), true);
canvas.onmousemove = (event) => { canvas.title = nodeAt(event)?.name ?? ""; };
addEventListener("keydown", (event) => event.key === "Escape" && choose(null));
addEventListener("resize", draw);
matchMedia("(prefers-color-scheme: dark)").onchange = draw;
buildList();
refresh();

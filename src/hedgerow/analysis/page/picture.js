// The picture: a tile for each team, or one team's tree between those that it gets from and gives to.
const ROW = 32; // pixels, as --row in the style
const FIRST_ROWS = 18, MOST_DOTS = 60;

function legend() {
  const count = (state) => (state === "finding" ? data.audit.groups : byState.get(state) ?? []).length;
  const entries = [...STATES].map(([state, [title, meaning]]) => element("a",
    { href: addressOf("state", state), className: state, title: meaning },
    element("i", {}), title, count(state) > 0 && element("b", {}, numeral(count(state)))));
  return [...entries, element("span", { className: "quiet" }, element("i", {}), "Nothing crosses")];
}

function tile(team) {
  const dots = [...team.members].sort(worstFirst).slice(0, MOST_DOTS);
  const left = team.members.length - dots.length;
  return element("a", { href: addressOf("team", team.name), className: `tile ${team.state}`, title: team.name },
    element("strong", {}, team.name),
    element("small", {}, counted(team.members.length, "namespace")),
    element("span", {}, dots.map(({ state }) => element("i", { className: state })), left > 0 && `+${numeral(left)}`),
    element("small", { className: "worst" }, STATES.get(team.state)?.[0]));
}

function tiles(title, some) {
  const ordered = [...some].sort((one, other) => worstFirst(one, other) || other.members.length - one.members.length);
  return [element("h3", {}, `${title} (${numeral(ordered.length)})`),
    remark("A team is a tree of namespaces, and each square is one namespace. Open a team to see what crosses."),
    paged(ordered, tile, PAGE, "tiles")];
}

// For each place at the far end of some crossings, the worst of those with each namespace at the near end.
function partnersOf(chosen, crossings, near, far) {
  const partners = new Map();
  for (const crossing of crossings) {
    const place = chosen.kind === "team" ? crossing[far].team ?? crossing[far] : crossing[far];
    if (place === chosen) continue;
    const { lines } = entryOf(partners, place, () => ({ place, state: crossing.state, lines: new Map() }));
    entryOf(lines, crossing[near], () => crossing); // crossings are sorted worst first
  }
  return [...partners.values()];
}

function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function curves(partners, members, partnerX) {
  const rows = new Map(members.map((member, row) => [member, row])), middle = (row) => (row + 0.5) * ROW;
  const height = Math.max(partners.length, members.length) * ROW;
  const made = shape("svg", { viewBox: `0 0 100 ${height}`, height, preserveAspectRatio: "none", "aria-hidden": true });
  partners.forEach(({ lines }, row) => lines.forEach(({ state, active }, member) => {
    if (!rows.has(member)) return;
    const [from, to] = [middle(row), middle(rows.get(member))];
    const course = `M${partnerX} ${from}C50 ${from} 50 ${to} ${100 - partnerX} ${to}`;
    const curve = shape("path", { class: active ? state : `${state} inactive`, d: course });
    made[state === "in-place" ? "prepend" : "append"](curve);
  }));
  return made;
}

function node(place, state, depth = 0) {
  const made = element("a", { href: addressOf(place.kind, place.name), className: `node ${state}`, title: titleOf(place) },
    element("i", {}), element("span", {}, titleOf(place)));
  made.style.setProperty("--depth", Math.min(depth, 6));
  return made;
}

function lineageOf(namespace) {
  const ancestors = [];
  for (let at = namespace; at.depth > 0; at = at.parent) ancestors.unshift(at.parent);
  return [...ancestors, namespace, ...namespace.children];
}

function flow(chosen, most = FIRST_ROWS + (chosen.depth ?? 0)) {
  const columns = [partnersOf(chosen, chosen.gets, "getter", "giver"), chosen.members ?? lineageOf(chosen),
    partnersOf(chosen, chosen.gives, "giver", "getter")];
  const [givers, members, getters] = columns.map((column) => column.slice(0, most));
  const left = columns.reduce((sum, column) => sum + Math.max(column.length - most, 0), 0);
  const ends = (partners) => element("div", {}, partners.map(({ place, state }) => node(place, state)));
  const tree = members.map((member) => Object.assign(node(member, member.state, member.depth),
    { ariaCurrent: member === chosen ? "page" : null }));
  const titles = ["Gets from", chosen.kind === "team" ? "Namespaces" : "Its place", "Gives to"];
  const more = element("button", { className: "more" }, `Show more (${numeral(left)} left)`);
  const made = element("div", {},
    element("div", { className: "flow" },
      titles.map((title, column) => element("h3", {}, `${title} (${numeral(columns[column].length)})`)),
      ends(givers), curves(givers, members, 0), element("div", { id: "tree" }, tree), curves(getters, members, 100), ends(getters)),
    left > 0 && more,
    remark("A line shows the worst crossing between its ends, and is dashed if nothing crosses by that one now."));
  more.onclick = () => {
    made.replaceWith(flow(chosen, most + PAGE));
    document.querySelector(`.flow > div > :nth-child(${most + 1})`).focus();
  };
  return made;
}

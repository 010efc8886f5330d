// Each address, such as #team=shop, is one view: a title, details, and the place that the picture shows.
const crossingsIn = (state) => byState.get(state) ?? [];
const troubled = NEED_ATTENTION.reduce((sum, state) => sum + crossingsIn(state).length, 0);
const warning = (...children) => element("div", { className: "warning" }, ...children);

function verdict() {
  const found = [data.audit.groups.length > 0 && counted(data.audit.groups.length, "audit finding"),
    troubled > 0 && `${counted(troubled, "crossing")} to look at`].filter(Boolean).join(" and ");
  if (data.complete) return found || "Nothing needs attention";
  return found ? `${found}, and not everything was checked` : "Not everything was checked";
}

const auditSections = (first) => [section("Audit findings", data.audit.groups, causeCard, first),
  data.audit.suppressed.length > 0 && folded(`Suppressed findings (${numeral(data.audit.suppressed.length)})`,
    () => paged(data.audit.suppressed, findingCard))];

function overview() {
  const states = [...NEED_ATTENTION, "offered"];
  return { title: "What needs attention", details: [line(`${verdict()}.`),
    !data.complete && warning(element("b", {}, "Not read or not understood, and so not known to be clean"), paged(gaps, (gap) => line(gap), 3)),
    ...auditSections(5), ...states.map((state) => section(STATES.get(state)[0], crossingsIn(state), crossingCard, 3)),
    section("Shared Secrets", [...secrets.values()], secretLine, 5),
    section("Kinds of crossing", [...byWay], ([way, some]) => line(link("way", way, data.ways[way]), `: ${numeral(some.length)}`))] };
}

function placeView(place, introduction) {
  const isInside = (crossing) => crossing.giver.team === place && crossing.getter.team === place;
  const outer = (crossings) => crossings.filter((crossing) => !isInside(crossing));
  return { title: place.kind === "team" ? `Team ${place.name}` : titleOf(place), place, details: [...introduction,
    section("Audit findings", place.findings, findingCard, 5), section("Shared Secrets", [...place.secrets], secretLine, 5),
    section("Gets", outer(place.gets), crossingCard), section("Gives", outer(place.gives), crossingCard),
    section("Within the team", place.gets.filter(isInside), crossingCard, 5),
    place.state === "quiet" && line("Nothing that was read crosses into it or out of it.")] };
}

function namespaceView(namespace) {
  const { team, parent, labels } = namespace;
  return placeView(namespace, [
    team ? remark("A namespace of team ", linkTo(team), parent && [", below ", linkTo(parent)], ".")
      : remark(namespace.name && "It is a pattern, or no namespace of this name was read."),
    remark(labels.join(", ")), consentList(namespace)]);
}

function secretView(secret) {
  const sides = groupedBy(secret.subjects, (reader) => reader.side), builtIn = sides.get("built-in");
  const titles = { "other-team": "From other teams", "own-team": "From its own team", cluster: "Of the cluster, and of no team" };
  const place = namespaceOf(secret.namespace), command = `hedgerow who ${secret.name} -n ${secret.namespace}`;
  return { title: `Who can read ${secret.title}`, place, details: [line(`It has ${readerCount(secret)}.`),
    secret.cut && warning("Not all are on this page. Run ", element("code", {}, command)),
    data.access.unread.length > 0 && warning(paged(data.access.unread, (gap) => line(gap), 3)),
    ...data.access.notes.map((note) => remark(note)),
    ...Object.entries(titles).map(([side, title]) => section(title, sides.get(side) ?? [], readerCard)),
    builtIn && folded(`Kubernetes' own controllers (${builtIn.length})`, () => paged(builtIn, readerCard))] };
}

function listView(title, meaning, crossings) {
  return { title, among: crossings.flatMap(({ giver, getter }) => [giver, getter]),
    details: [remark(meaning), section("Crossings", crossings, crossingCard, PAGE) || line("None was found.")] };
}

function stateView(state) {
  if (state !== "finding") return listView(...STATES.get(state), crossingsIn(state));
  return { title: "Audit findings", among: data.audit.findings.map(({ home }) => home),
    details: [remark(STATES.get(state)[1]), line(`${verdict()}.`), ...auditSections(PAGE)] };
}

function causeView(cause) {
  const ids = new Set(cause.findings), places = data.audit.findings.filter(({ id }) => ids.has(id));
  return { title: cause.summary, among: places.map(({ home }) => home),
    details: [line(cause.consequence), section("Places", places, findingCard, PAGE)] };
}

function searchView(query) {
  const named = matching(namespaces.values(), "namespace", query), found = matching(data.audit.findings, "finding", query);
  const crossings = matching(data.crossings, "crossing", query);
  const withReaders = (secret) => element("div", {}, secretLine(secret), section("Readers that match",
    matching(secret.subjects, "reader", query), readerCard, 3));
  const sections = [section("Namespaces", named, (namespace) => line(linkTo(namespace)), 10),
    section("Shared Secrets", matching(secrets.values(), "secret", query), withReaders, 5),
    section("Audit findings", found, findingCard, 5), section("Crossings", crossings, crossingCard)];
  return { title: `Search for ${query}`, details: sections.some(Boolean) ? sections : [line("Nothing matches.")],
    among: [...named, ...found.map(({ home }) => home), ...crossings.flatMap(({ giver, getter }) => [giver, getter])] };
}

function viewAt(view, name) {
  const cause = view === "finding" && data.audit.groups.find(({ id }) => id === name);
  if (cause) return causeView(cause);
  if (view === "team" && teams.has(name)) return placeView(teams.get(name), []);
  if (view === "namespace" && namespaces.has(name)) return namespaceView(namespaces.get(name));
  if (view === "secret" && secrets.has(name)) return secretView(secrets.get(name));
  if (view === "state" && STATES.has(name)) return stateView(name);
  if (view === "way" && byWay.has(name)) return listView(data.ways[name], "", byWay.get(name));
  if (view === "search") return name.trim() ? searchView(name.trim()) : overview();
  return view ? { title: "Not on this map", details: [line(`This map has no ${view} ${name}.`)] } : overview();
}

function show() {
  const [[view, name] = []] = new URLSearchParams(location.hash.slice(1));
  const { title, details, place, among } = viewAt(view, name), team = place?.team;
  const trail = view && remark(element("a", { href: "#" }, "All teams"), team && [" › ", linkTo(team)]);
  const concerned = among && new Set(among.map((namespace) => namespace.team).filter(Boolean));
  const picture = place ? flow(place) : concerned ? tiles("Teams concerned", concerned) : tiles("Teams", teams.values());
  document.title = `${title} · Hedgerow map`;
  byId("search").value = view === "search" ? name : "";
  byId("details").replaceChildren(element("div", {}, trail, element("h2", { id: "title", tabIndex: -1 }, title), details));
  byId("picture").replaceChildren(element("div", {}, picture));
  for (const pane of [window, byId("details"), byId("picture")]) pane.scrollTo(0, 0);
}

byId("summary").append(element("b", { className: data.complete ? "" : "incomplete" }, verdict()), " · ", [
  counted(data.namespaces.length, "namespace"), counted(data.crossings.length, "crossing"),
  `read from ${data.source === "files" ? "files" : "the cluster"} at ${dated(data.time)}`].join(" · "));
byId("legend").append(...legend());
byId("skip").onclick = () => byId("drawn").focus();
byId("search").oninput = ({ target }) => { // one search is one step of Back, however many letters it has
  history[location.hash.startsWith("#search=") ? "replaceState" : "pushState"](null, "", addressOf("search", target.value));
  show();
};
addEventListener("hashchange", () => {
  show();
  byId("title").focus({ preventScroll: true });
});
show();

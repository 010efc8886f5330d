// One crossing, finding or reader as HTML. Names and messages are tenants' text, and become only text nodes.
const PAGE = 100;
const byId = (id) => document.getElementById(id);
const numeral = new Intl.NumberFormat("en").format;
const counted = (number, noun) => `${numeral(number)} ${noun}${number === 1 ? "" : "s"}`;
const dated = (time) => time.replace(/^([\d-]{10})T(\d\d:\d\d)[\d:.]*(Z|\+00:?00)$/, "$1 $2 UTC");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

const addressOf = (view, name) => `#${new URLSearchParams({ [view]: name })}`;
const link = (view, name, ...children) => element("a", { href: addressOf(view, name) }, ...children);
const linkTo = (place) => link(place.kind, place.name, titleOf(place));
const line = (...children) => element("p", {}, ...children);
const remark = (...children) => element("p", { className: "faint" }, ...children);
const prose = (text) => text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
const badge = (text) => element("span", { className: "badge" }, text);

// A list that is not shown whole always ends in a button that says how much is left.
function paged(items, show, first = PAGE, className = "") {
  const more = element("button", { className: "more" }), list = element("div", { className }, more);
  let shown = 0;
  const extend = (count) => {
    const added = items.slice(shown, (shown += count)).map(show);
    more.before(...added);
    more.textContent = `Show more (${numeral(items.length - shown)} left)`;
    if (shown >= items.length) more.remove();
    return added[0];
  };
  more.onclick = () => Object.assign(extend(PAGE), { tabIndex: 0 }).focus({ preventScroll: true });
  extend(first);
  return list;
}

function section(title, items, show, first = 20) {
  const heading = element("h3", {}, `${title} (${numeral(items.length)})`);
  return items.length > 0 && element("section", {}, heading, paged(items, show, first));
}

function folded(title, fill) {
  const made = element("details", {}, element("summary", {}, title));
  made.addEventListener("toggle", () => made.append(fill()), { once: true });
  return made;
}

function consentLines(consent) {
  const { title, author, created, renewed, expires, description, contact, reason } = consent;
  const ending = new Date(expires) <= new Date(data.time) ? "expired" : "expires";
  const facts = [author ? `by ${author}` : "no author recorded", created && `created ${dated(created)}`,
    renewed && `renewed ${dated(renewed)}`].filter(Boolean).join(", ");
  return element("li", {}, element("code", {}, title), ` · ${facts}`,
    expires && [", ", element("b", {}, `${ending} ${dated(expires)}`)],
    Object.entries({ Description: description, Contact: contact, Reason: reason })
      .map(([label, text]) => text && line(`${label}: ${text}`)));
}

const consentList = (holder) => element("ul", { className: "consents" }, consentsOf(holder).map(consentLines));

function crossingCard(crossing) {
  const { way, state, source, target, detail, secret } = crossing;
  const keys = consentsOf(crossing).find((consent) => consent.keys)?.keys;
  const terms = [target.resource !== "namespaces" && spelled(target), detail,
    keys && (keys.length ? `keys: ${keys.join(", ")}` : "all keys"), !crossing.active && "nothing crosses now"];
  return element("article", { className: state },
    line(badge(STATES.get(state)[0]), element("strong", {}, spelled({ ...source, namespace: "" })), " ",
      linkTo(crossing.giver), " → ", linkTo(crossing.getter)),
    remark(link("way", way, way), terms.filter(Boolean).map((term) => ` · ${term}`),
      secret && [" · ", link("secret", secret.title, "who can read it")]),
    crossing.problem && line(prose(crossing.problem)),
    crossing.outdated && line("The copy is from earlier terms, and may hold more than these keys."),
    consentList(crossing));
}

function findingCard({ severity, object, home, file, line: number, message, fix, id, reason }) {
  return element("article", { className: "finding" },
    line(badge(severity), element("strong", {}, spelled({ ...object, namespace: "" })), " in ",
      home ? linkTo(home) : titleOf({ name: object.namespace })),
    line(message), remark(reason ? `Suppressed: ${reason}` : prose(`Fix: ${fix}`)), remark(id, file && ` · ${file}:${number}`));
}

function causeCard({ id, severity, summary, consequence, count, findings: [first] }) {
  const where = count > 1 ? counted(count, "place") : spelled(findings.get(first).object);
  return element("article", { className: "finding" },
    line(badge(severity), element("strong", {}, summary)), remark(consequence, " ", link("finding", id, where)));
}

function readerCount({ subjects, cut }) {
  const others = subjects.filter((reader) => reader.side === "other-team").length;
  const least = cut || data.access.unread.length ? "at least " : "";
  return `${least}${counted(subjects.length, "reader")}, ${least}${numeral(others)} from other teams`;
}

const secretLine = (secret) => line(link("secret", secret.title, secret.title), `: ${readerCount(secret)}`);

// Steps are numbers in a table of sentences, as most recur.
function pathLines({ route, steps, also, part }) {
  return element("div", { className: "faint" }, element("small", {}, [route, part].filter(Boolean).join(" · ")),
    element("ol", {}, steps.map((step) => element("li", {}, data.access.steps[step]))),
    also.length > 0 && line(`The same binding also allows: ${also.join(", ")}.`));
}

function readerCard({ name, teams: names, paths }) {
  return element("article", { className: "reader" },
    line(element("strong", {}, name), names.flatMap((team) => [" · ", link("team", team, team)])), paths.map(pathLines));
}

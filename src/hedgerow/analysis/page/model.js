"use strict";
// The page's data, linked up: namespaces, teams, and the crossings, findings and Secrets of each.
const data = JSON.parse(document.getElementById("data").textContent);

// Worst first. A namespace or a team takes the colour of the worst that it has.
const STATES = new Map([
  ["no-consent", ["Without consent", "It crosses, or an object asks that it does, and the owner has not agreed."]],
  ["finding", ["Audit finding", "These are the findings of hedgerow audit."]],
  ["expired", ["Expired", "The consent has ended, and nothing crosses under it."]],
  ["frozen", ["Frozen", "What is in place stays, and nothing new arrives until someone renews the consent."]],
  ["refused", ["Refused", "One side asks, and the other side or the cluster's settings do not allow it."]],
  ["failing", ["Not working", "Nobody refuses it, but it is not in place as agreed."]],
  ["expiring", ["Expires soon", "It is in place, and its consent is in its last week and the last quarter of its life."]],
  ["unjudged", ["Not judged", "Another tool makes it, or Hedgerow cannot tell whether both sides agreed."]],
  ["offered", ["Offered, not accepted", "The owner has agreed, and the receiver has not."]],
  ["in-place", ["In place", "It has the consent that it needs."]],
]);
const RANKS = new Map([...STATES.keys(), "quiet"].map((state, rank) => [state, rank]));
const NEED_ATTENTION = ["no-consent", "expired", "frozen", "refused", "failing", "expiring", "unjudged"];
const worstFirst = (one, other) => RANKS.get(one.state) - RANKS.get(other.state);
const worse = (one, other) => (RANKS.get(one) <= RANKS.get(other) ? one : other);

const spelled = ({ resource, namespace, name }) => `${resource.split(".")[0]}/${name}${namespace && ` in ${namespace}`}`;
const keyOf = ({ resource, namespace, name }) => `${resource}/${namespace}/${name}`;

function entryOf(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

function groupedBy(items, groupOf) {
  const groups = new Map();
  for (const item of items) entryOf(groups, groupOf(item), () => []).push(item);
  return groups;
}

const consents = new Map(data.consents.map((consent) => [keyOf(consent.object), consent]));
const consentsOf = (holder) => holder.consents.map((ref) => consents.get(keyOf(ref)));
const findings = new Map(data.audit.findings.map((finding) => [finding.id, finding]));
const secrets = new Map(data.access.secrets.map((secret) => [`${secret.name} in ${secret.namespace}`, secret]));
const gaps = [...new Set([
  ...data.audit.problems, ...data.access.unread, ...data.audit.notRead.map((what) => `Not read: ${what}`),
  ...data.audit.notUnderstood.map(({ what, objects }) => `Not understood, or not judged: ${what} (${objects}).`),
])];

// A crossing's end may be no namespace: the cluster, a pattern, or a name that nobody has yet.
const namespaces = new Map(), teams = new Map();
const newPlace = (kind, name) => ({ kind, name, state: "quiet", gives: [], gets: [], findings: [], secrets: new Set() });
const teamOf = (name) => entryOf(teams, name, () => ({ ...newPlace("team", name), members: [] }));
const namespaceOf = (name) => entryOf(namespaces, name, () => (
  { ...newPlace("namespace", name), labels: [], consents: [], children: [] }));
const withTeam = (namespace) => (namespace.team ? [namespace, namespace.team] : [namespace]);
const titleOf = ({ name }) => (name === "" ? "(cluster)" : name === "*" ? "(any that match)" : name);

for (const listed of data.namespaces) {
  const namespace = Object.assign(namespaceOf(listed.name), listed, { team: teamOf(listed.team) });
  namespace.parent = listed.parent ? namespaceOf(listed.parent) : null;
  namespace.parent?.children.push(namespace);
}

function enlist(namespace, depth) {
  if (namespace.depth !== undefined) return;
  namespace.depth = depth;
  namespace.team?.members.push(namespace);
  for (const child of namespace.children) enlist(child, depth + 1);
}
for (const namespace of namespaces.values()) if (!namespace.parent) enlist(namespace, 0);
for (const namespace of namespaces.values()) enlist(namespace, 0); // those in a cycle, which only a broken restore makes

function record(namespace, list, item, state) {
  for (const place of withTeam(namespace)) {
    place[list].push(item);
    place.state = worse(place.state, state);
  }
}

data.crossings.sort((one, other) => worstFirst(one, other) || (one.way === "inherited") - (other.way === "inherited"));
for (const crossing of data.crossings) {
  crossing.giver = namespaceOf(crossing.from);
  crossing.getter = namespaceOf(crossing.to);
  crossing.secret = secrets.get(spelled(crossing.source));
  record(crossing.giver, "gives", crossing, crossing.state);
  record(crossing.getter, "gets", crossing, crossing.state);
  if (crossing.secret) for (const place of withTeam(crossing.getter)) place.secrets.add(crossing.secret);
}
for (const finding of data.audit.findings) {
  const { resource, namespace, name } = finding.object;
  finding.home = namespaceOf(resource === "namespaces" ? name : namespace);
  record(finding.home, "findings", finding, "finding");
}
for (const [title, secret] of secrets) {
  secret.title = title;
  for (const place of withTeam(namespaceOf(secret.namespace))) place.secrets.add(secret);
}
const byState = groupedBy(data.crossings, (crossing) => crossing.state);
const byWay = groupedBy(data.crossings, (crossing) => crossing.way);

// An object is found as the page spells it, "secrets/db in data", and as messages do, "data/db".
const spellings = (ref) => [spelled(ref), `${ref.namespace}/${ref.name}`];
const wordsOfConsent = ({ object, title, ...said }) => [spellings(object), Object.values(said)];
const WORDS = {
  namespace: (namespace) => [namespace.name, namespace.labels, consentsOf(namespace).map(wordsOfConsent)],
  finding: (finding) => [spellings(finding.object), finding.id, finding.message],
  secret: (secret) => [secret.title, secret.name.replace("secrets", secret.namespace), secret.subjects.map(WORDS.reader)],
  reader: (reader) => [reader.name],
  crossing: (crossing) => [spellings(crossing.source), spellings(crossing.target), crossing.way, crossing.detail,
    crossing.problem, STATES.get(crossing.state)[0], consentsOf(crossing).map(wordsOfConsent)],
};

function matching(items, kind, query) {
  const sought = query.toLowerCase().split(/\s+/);
  return [...items].filter((item) => {
    item.words ??= WORDS[kind](item).flat(Infinity).join(" ").toLowerCase();
    return sought.every((word) => item.words.includes(word));
  });
}

"""The audit's rules, and the finding that each reports."""

from enum import Enum
from typing import Literal, NamedTuple

from hedgerow.api.paths import At, spelled
from hedgerow.kube.objects import Ref
from hedgerow.model.desired import fingerprint

Severity = Literal["high", "medium", "low"]


class AuditRule(Enum):
    """The names are part of every finding's id, and so may never change."""

    PROJECT_CONTROLS_ARGOCD = "An AppProject may deploy into Argo CD's own namespace."
    REFERENCE_WITHOUT_CONSENT = "An object refers to another namespace, and no Export allows it."
    CROSSING_WITHOUT_CONSENT = "Something crosses a namespace boundary without consent, and no other rule covers it."
    HOST_COLLISION = "An object uses a host that another tree holds."
    OPEN_CLUSTER_RESOURCE = "An object uses an issuer, a store or a priority that every namespace may use."
    OPEN_TARGET = "An object refers to one whose owner admits every namespace, such as a Gateway."
    ACCESS_FROM_OUTSIDE = "A RoleBinding is for another tree's ServiceAccount, or for everyone."
    LIKELY_REFERENCE = "An object of a kind that no policy covers seems to refer to another namespace."
    OPERATOR_CREDENTIALS = "An object uses its operator's own credentials, environment or files."
    WATCHES_MANY_NAMESPACES = "An operator serves many namespaces with one identity."
    ISOLATION_WAIVED = "An operator is told to follow references across namespaces."
    SQUATTABLE_GLOB = "An AppProject admits any namespace that someone names to fit."
    OVERLAPPING_GLOBS = "A pattern of one AppProject reaches the namespaces of another."
    REFLECTOR_OPEN = "Reflector gives a source to whoever asks, or whoever picks a fitting name."
    COPIER_OPEN = "Another tool copies an object to every namespace, or to whoever picks a fitting name."
    COPY_WITHOUT_CONSENT = "Another tool copies an object between namespaces, and one side never agreed."
    INSTALLER_WITHOUT_ACCOUNT = "An installer names no account, and so acts with its controller's rights."
    WILDCARD_ACCOUNT = "An installer's account holds a wildcard."
    UNPROTECTED_LABEL = "A grant chooses namespaces by a label that tenants may be able to set."
    OPEN_TO_ALL = "Every Pod in the cluster can connect to the Pods of a namespace."
    SPLIT_PEER = (
        "A NetworkPolicy has a namespaceSelector and a podSelector as two peers, which were likely meant as one."
    )
    MISSING_NAMESPACE = "A grant names a namespace that does not exist, so whoever creates it gets the grant."
    AUTHOR_LOST_ACCESS = "The author of a consent no longer holds what it needs."
    CHANGED_BY_UPGRADE = "This version of Hedgerow treats an object more strictly than the one that is installed."

    @property
    def slug(self) -> str:
        return self.name.lower().replace("_", "-")


# What someone can do because of a finding. Of two findings with one severity, the earlier rule here is worse.
CONSEQUENCES = {
    AuditRule.PROJECT_CONTROLS_ARGOCD: "Whoever can deploy through the project can rewrite Argo CD's projects and "
    "credentials, and so is admin of every cluster that Argo CD manages.",
    AuditRule.ISOLATION_WAIVED: "Any tenant can have the operator read another namespace for them.",
    AuditRule.REFLECTOR_OPEN: "Whoever has or creates a matching namespace can copy it and read its values.",
    AuditRule.COPIER_OPEN: "Whoever has or creates a matching namespace gets a copy, and can read its values.",
    AuditRule.INSTALLER_WITHOUT_ACCOUNT: "Whoever can change the object or its source acts with the controller's "
    "rights, which are usually cluster-admin.",
    AuditRule.WILDCARD_ACCOUNT: "Whoever can change the object or its source holds all that the account does.",
    AuditRule.OPERATOR_CREDENTIALS: "The object's author acts with credentials that were given to the operator.",
    AuditRule.OVERLAPPING_GLOBS: "One project can deploy into, or from, the namespaces of another.",
    AuditRule.REFERENCE_WITHOUT_CONSENT: "The operator reaches into a namespace whose owner never agreed. With its "
    "preset on, Hedgerow refuses the object.",
    AuditRule.HOST_COLLISION: "One team can receive another's requests, or get a certificate in its name.",
    AuditRule.ACCESS_FROM_OUTSIDE: "Whoever can run a Pod as that subject holds the role in this namespace.",
    AuditRule.OPEN_CLUSTER_RESOURCE: "Any tenant can use its credentials, or push other teams' Pods off a node.",
    AuditRule.OPEN_TARGET: "Any tenant can use it as these objects do, and its owner is never asked.",
    AuditRule.CROSSING_WITHOUT_CONSENT: "One namespace reaches into another whose owner never agreed.",
    AuditRule.COPY_WITHOUT_CONSENT: "One side alone decides what is read from a namespace, or written into it.",
    AuditRule.UNPROTECTED_LABEL: "Whoever can label a namespace can give it the grant.",
    AuditRule.SPLIT_PEER: "Every Pod of those namespaces can connect, and not only the chosen ones.",
    AuditRule.OPEN_TO_ALL: "A Pod of any tenant can reach whatever listens there.",
    AuditRule.SQUATTABLE_GLOB: "The project reaches namespaces that nobody chose for it, including future ones.",
    AuditRule.CHANGED_BY_UPGRADE: "What works today stops, or waits, after the upgrade.",
    AuditRule.AUTHOR_LOST_ACCESS: "Nothing new crosses until it is renewed; under Report, it crosses all the same.",
    AuditRule.WATCHES_MANY_NAMESPACES: "A mistake in one tenant's object can reach the namespaces of others.",
    AuditRule.MISSING_NAMESPACE: "Whoever creates a namespace of that name gets the grant.",
    AuditRule.LIKELY_REFERENCE: "If the operator follows the field, one namespace uses another's objects unasked.",
}


class Cause(NamedTuple):
    """What several findings have in common, in words that hold for all of them."""

    summary: str
    fix: str


class Finding(NamedTuple):
    rule: AuditRule
    severity: Severity
    ref: Ref
    at: At
    about: str  # distinguishes it from other findings of that rule in that object
    message: str
    fix: str
    common: Cause | None = None  # if its own words name what other findings of that cause do not share
    shown_at: Ref | None = None  # if the files do not hold `ref`
    described_in: tuple[Ref, At] | None = None  # the template that gives `ref` the field

    @property
    def cause(self) -> Cause:
        return self.common or Cause(self.message, self.fix)

    @property
    def id(self) -> str:
        """Stable between a file and the cluster, and when list items are reordered."""
        fields = [each for each in self.at if isinstance(each, str)]
        return f"{self.rule.slug}-{fingerprint((self.ref, fields, self.about))}"

    @property
    def path(self) -> str:
        return spelled(self.at)

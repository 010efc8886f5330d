"""The audit's rules, and the finding that each reports."""

from enum import Enum
from typing import Literal, NamedTuple

from hedgerow.api.paths import At, spelled
from hedgerow.kube.objects import Ref
from hedgerow.model.desired import fingerprint

Severity = Literal["high", "medium", "low"]


class Rule(Enum):
    """The names are part of every finding's id, and so may never change."""

    REFERENCE_WITHOUT_CONSENT = "An object refers to another namespace, and no Export allows it."
    LIKELY_REFERENCE = "An object of a kind that no policy covers seems to refer to another namespace."
    OPERATOR_CREDENTIALS = "An object uses its operator's own credentials, environment or files."
    WATCHES_MANY_NAMESPACES = "An operator serves many namespaces with one identity."
    ISOLATION_WAIVED = "An operator is told to follow references across namespaces."
    SQUATTABLE_GLOB = "An AppProject admits any namespace that someone names to fit."
    OVERLAPPING_GLOBS = "A pattern of one AppProject reaches the namespaces of another."
    REFLECTOR_OPEN = "Reflector gives a source to whoever asks, or whoever picks a fitting name."
    INSTALLER_WITHOUT_ACCOUNT = "An installer names no account, and so acts with its controller's rights."
    WILDCARD_ACCOUNT = "An installer's account holds a wildcard."
    UNPROTECTED_LABEL = "A grant chooses namespaces by a label that tenants may be able to set."
    MISSING_NAMESPACE = "A grant names a namespace that does not exist, so whoever creates it gets the grant."
    AUTHOR_LOST_ACCESS = "The author of a consent no longer holds what it needs."
    CHANGED_BY_UPGRADE = "This version of Hedgerow treats an object more strictly than the one that is installed."

    @property
    def slug(self) -> str:
        return self.name.lower().replace("_", "-")


class Finding(NamedTuple):
    rule: Rule
    severity: Severity
    ref: Ref
    at: At
    about: str  # distinguishes it from other findings of that rule in that object
    message: str
    fix: str

    @property
    def id(self) -> str:
        """Stable between a file and the cluster, and when list items are reordered."""
        fields = [each for each in self.at if isinstance(each, str)]
        return f"{self.rule.slug}-{fingerprint((self.ref, fields, self.about))}"

    @property
    def path(self) -> str:
        return spelled(self.at)

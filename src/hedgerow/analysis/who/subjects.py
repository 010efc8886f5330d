"""Users, groups and ServiceAccounts, and the groups that Kubernetes puts each into."""

from typing import NamedTuple

from hedgerow.api.fields import is_namespace_name
from hedgerow.authz.rbac import EVERYONE, account_groups, account_user
from hedgerow.errors import UsageError

USER, GROUP, ACCOUNT, INSTALL = "User", "Group", "ServiceAccount", "ScopedInstall"
ALL_ACCOUNTS = "system:serviceaccounts"
LONGEST_NAME = 1024
_UNAUTHENTICATED = "system:unauthenticated"
_TYPED_KINDS = {"user": USER, "group": GROUP, "serviceaccount": ACCOUNT, "sa": ACCOUNT}


class Subject(NamedTuple):
    """As in a binding. A ScopedInstall stands for whoever can change what it installs."""

    kind: str
    namespace: str
    name: str

    @classmethod
    def of(cls, kind: str, name: str) -> "Subject":
        """A ServiceAccount is also the user of its full name."""
        parts = name.split(":")
        is_account = kind == USER and len(parts) == 4 and all(parts) and name == account_user(*parts[2:])
        return cls(ACCOUNT, *parts[2:]) if is_account else cls(kind, "", name)

    def __str__(self) -> str:
        return f"{self.kind} {self.namespace}/{self.name}" if self.namespace else f"{self.kind} {self.name}"

    @property
    def user(self) -> str:
        """Its user name, if it has one."""
        return account_user(self.namespace, self.name) if self.kind == ACCOUNT else self.name * (self.kind == USER)

    @property
    def home(self) -> str:
        """The namespace of a ServiceAccount, or of the group of a namespace's accounts."""
        is_of_accounts = self.kind == GROUP and self.name.startswith(f"{ALL_ACCOUNTS}:")
        return self.name.removeprefix(f"{ALL_ACCOUNTS}:") if is_of_accounts else self.namespace

    @property
    def groups(self) -> list["Subject"]:
        """Those that it, or each of its members, is in whatever the authenticator says."""
        if self.kind == INSTALL or self == (GROUP, "", _UNAUTHENTICATED):
            return []
        names = (*(account_groups(self.home) if self.home else ()), EVERYONE)
        names = (_UNAUTHENTICATED,) if self.user == "system:anonymous" else names
        return [group for name in names if (group := Subject(GROUP, "", name)) != self]


MASTERS = Subject(GROUP, "", "system:masters")


def parsed(typed: str) -> Subject:
    word, _, name = typed.partition(":")
    kind = _TYPED_KINDS.get(word.lower())
    if len(name) > LONGEST_NAME:
        raise UsageError(f"--subject has a name of {len(name):,} characters, and the limit is {LONGEST_NAME:,}.")
    if kind in (USER, GROUP) and name:
        return Subject.of(kind, name)
    namespace, _, account = name.replace(":", "/", 1).partition("/")
    if kind == ACCOUNT and is_namespace_name(namespace) and account and not {"/", ":"} & set(account):
        return Subject(ACCOUNT, namespace, account)
    forms = "user:NAME, group:NAME or serviceaccount:NAMESPACE/NAME"
    raise UsageError(f"--subject {typed[:80]!r} is no subject. Write it as {forms}.")

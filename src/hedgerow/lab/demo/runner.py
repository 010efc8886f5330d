"""Runs a scenario's commands as its users, prints them, and checks the results."""

import json
import re
import shlex
import textwrap
import time
from collections.abc import Callable

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from hedgerow.errors import HedgerowError
from hedgerow.lab.lab import Lab
from hedgerow.lab.readiness import await_aggregated_roles
from hedgerow.lab.tools import Result, Tools
from hedgerow.model.kinds import plural_of

_PATIENCE_SECONDS = 30
# What the API server puts in front of a policy's or a webhook's message.
_PREAMBLE = re.compile(r"^.*(denied the request|denied request): ", re.DOTALL)


class UnexpectedResult(HedgerowError):
    pass


class ScenarioRunner:
    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self._console = Console(highlight=False, markup=False)
        self._users: dict[str, Tools] = {"admin": lab.admin}
        self._step = 0

    def title(self, title: str, cast: str) -> None:
        self._step = 0
        self._console.print(f"\n== {title} ==", style="bold")
        self._console.print(cast)

    def say(self, sentence: str) -> None:
        self._step += 1
        self._console.print(f"\n{self._step}. {sentence}", style="bold")

    def prepare(self, *commands: str, manifest: str = "") -> None:
        """Runs setup commands as cluster admin, without printing them."""
        for command in commands:
            self.lab.admin.run("kubectl", *shlex.split(command), stdin=textwrap.dedent(manifest))

    def teams(self, **admins: str) -> None:
        """Creates each namespace, with that user as its admin."""
        for namespace, user in admins.items():
            bind = f"-n {namespace} create rolebinding {user} --clusterrole=admin --user={user}"
            self.prepare(f"create namespace {namespace}", bind)

    def define(self, api_version: str, kind: str, for_tenants: bool = True) -> None:
        """Enough of another project's CRD to store its objects."""
        group, _, version = api_version.partition("/")
        plural, schema = plural_of(kind), {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
        versions = [{"name": version, "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}]
        spec = {"group": group, "scope": "Namespaced", "names": {"kind": kind, "plural": plural}, "versions": versions}
        name = f"{plural}.{group}"
        crd = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": spec}
        wait = f"wait crd/{name} --for=condition=Established"
        self.prepare("create -f -", wait, manifest=json.dumps({**crd, "metadata": {"name": name}}))
        if for_tenants:
            create_role = f"create clusterrole {name} --verb=get,list,watch,create,patch,delete --resource={name}"
            self.prepare(create_role, f"label clusterrole {name} rbac.authorization.k8s.io/aggregate-to-admin=true")
            await_aggregated_roles(self.lab.admin)

    def do(self, user: str, command: str, manifest: str = "") -> None:
        self._play(user, command, manifest, "succeed", lambda result: result.returncode == 0, patient=False)

    def pipe(self, user: str, first: str, second: str) -> None:
        tools = self._tools(user)
        output = tools.run(*shlex.split(second), stdin=tools.run(*shlex.split(first)))
        self._console.print(Text.assemble("   ", (f"{user}$ ", "cyan"), f"{first} | {second}"), soft_wrap=True)
        self._show(output, "green")

    def _tools(self, user: str) -> Tools:
        if user not in self._users:
            self._users[user] = self.lab.user(user)
        return self._users[user]

    def refused(self, user: str, command: str, because: str, manifest: str = "") -> None:
        def is_refused(result: Result) -> bool:
            return result.returncode != 0 and because in result.stderr

        self._play(user, command, manifest, f"be refused with {because!r}", is_refused, patient=False)

    def sees(self, user: str, command: str, expected: str) -> None:
        """The operator may need a moment, so this is tried until it holds."""
        self._play(user, command, "", f"show {expected!r}", lambda r: expected in r.stdout + r.stderr, patient=True)

    def _play(
        self, user: str, command: str, manifest: str, should: str, holds: Callable[[Result], bool], patient: bool
    ) -> None:
        manifest = textwrap.dedent(manifest).strip()
        deadline = time.monotonic() + (_PATIENCE_SECONDS if patient else 0)
        while not holds(result := self._tools(user).attempt(*shlex.split(command), stdin=manifest)):
            if time.monotonic() > deadline:
                raise UnexpectedResult(f"`{command}` as {user} should {should}, but:\n{result.stdout}{result.stderr}")
            time.sleep(0.1)
        self._console.print(Text.assemble("   ", (f"{user}$ ", "cyan"), command), soft_wrap=True)
        shown = (line for line in manifest.splitlines() if not line.startswith("apiVersion:"))
        self._show("\n".join(shown), "dim")
        self._show(result.stdout, "green")
        self._show(_PREAMBLE.sub("", result.stderr), "red")

    def _show(self, text: str, style: str) -> None:
        if text.strip():
            self._console.print(Padding(Text(text.rstrip(), style), (0, 0, 0, 5), expand=False))

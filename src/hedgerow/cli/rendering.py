"""Renders a bundle on the user's machine, with the operator's own renderer."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import msgspec

from hedgerow.api.install import ScopedInstall
from hedgerow.authz.rbac import BoundRule, grouped
from hedgerow.cli.setup.helm import helm_program
from hedgerow.features.install.lookups import Answers, address_of, needs_for, until_answered
from hedgerow.features.install.offline import guessed_kinds
from hedgerow.features.install.renderer import Renderer, RenderingAccount, programs
from hedgerow.features.install.sources import SourceInputs
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json
from hedgerow.kube.rbac import PolicyRule
from hedgerow.model.bundle import Bundle, Lookup, unpacked
from hedgerow.model.inventory import Record
from hedgerow.render.sandbox import worker_reply

_EVERY_RULE = (BoundRule("", PolicyRule(("*",), ("*",), ("*",))),)  # the API server says what the user may not read


async def without_cluster(order: Json, files: dict[str, str]) -> Bundle:
    """Lookups find nothing, and the plan lists the rights that they take."""
    answers: Answers = []

    async def render() -> Bundle:
        job = {"order": order | {"answers": answers}, "files": files}
        return msgspec.json.decode(await worker_reply("render", job), type=Bundle)

    async def nothing(lookup: Lookup) -> Json:
        return {}

    bundle = await until_answered(render, nothing, answers)
    kinds = guessed_kinds([{"apiVersion": lookup.api_version, "kind": lookup.kind} for lookup, _ in answers])
    places = filter(None, (address_of(lookup, kinds) for lookup, _ in answers))
    bundle.reads = grouped(need for ref, _ in places for need in needs_for(ref))
    return bundle


async def as_user(
    client: Client, install: ScopedInstall, inputs: SourceInputs, record: Record, previous: Sequence[msgspec.Raw]
) -> Bundle:
    """An error is shown whole, as the user has read all that went in."""

    async def work(verb: str, _: ScopedInstall, job: Json) -> msgspec.Raw:
        return await worker_reply(
            verb, job | {"order": job["order"] | {"confidential": False, "programs": with_helm()}}
        )

    account = RenderingAccount(client, _EVERY_RULE)
    return unpacked((await Renderer(work, asyncio.to_thread).render(install, account, inputs, record, previous)).packed)


def with_helm() -> dict[str, str]:
    """The sandbox runs only the very file that it was told of."""
    return {name: str(Path(path).resolve()) for name, path in (programs() | {"helm": helm_program()}).items()}

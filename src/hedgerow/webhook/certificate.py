"""Issues, publishes and rotates the webhook's certificate. Every replica runs this; preconditions settle races.

A Secret holds the current certificate and the one before it, and the webhook configuration trusts
both. A replica changes to the new one only after the API server has had time to trust it. The keys in the
webhooks' paths are published with it.
"""

import asyncio
import base64
import ssl
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import structlog

from hedgerow.kube.certificates import KeyPair, issue, valid_until
from hedgerow.kube.changes import Change, Create, Patch
from hedgerow.kube.client import Client
from hedgerow.kube.client_configs import host_of, path_of, with_path
from hedgerow.kube.errors import NotFound
from hedgerow.kube.informer import Informer, WatchState
from hedgerow.kube.objects import MUTATING_WEBHOOKS, Json, Meta, Object, Ref, WebhookConfiguration
from hedgerow.kube.ownership import own_account
from hedgerow.kube.queue import Queue
from hedgerow.kube.writes import send
from hedgerow.webhook.keys import PathKeys

log = structlog.get_logger()

CONFIGURATION = Ref(WebhookConfiguration.resource, "", "hedgerow")
MUTATING_CONFIGURATION = Ref(MUTATING_WEBHOOKS, "", "hedgerow")
SECRET_NAME = "hedgerow-webhook-tls"

_TRUST_SECONDS = 3
_RECHECK_SECONDS = 60
_STALL_SECONDS = 2  # what the API server's timeout leaves beyond a review's deadline


class _Owned(Meta):
    owner_references: list[Json] = []


class _Secret(Object):
    metadata: _Owned
    data: dict[str, bytes] = {}


class ServingCertificate:
    def __init__(
        self, client: Client, namespace: str, configurations: Sequence[Ref], life_seconds: int, watch_seconds: int
    ) -> None:
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.metrics_tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)  # which never asks for a client's certificate
        self.expires: datetime | None = None  # of the certificate being served
        self.keys = PathKeys()
        self._client = client
        self._life = timedelta(seconds=life_seconds)
        self._secret = Informer(client, Ref("secrets", namespace, SECRET_NAME), _Secret, watch_seconds=watch_seconds)
        self._configurations = [
            Informer(client, ref, WebhookConfiguration, watch_seconds=watch_seconds) for ref in configurations
        ]
        self._informers: list[Informer[Any]] = [self._secret, *self._configurations]
        self._queue: Queue[str] = Queue("certificate", self._reconcile)
        self._serving: KeyPair | None = None
        self._trusted_since: tuple[KeyPair, float] | None = None

    async def run(self) -> None:
        def enqueue(*_: object) -> None:
            self._queue.add(SECRET_NAME)

        async with asyncio.TaskGroup() as tasks:
            for informer in self._informers:
                informer.store.listeners.append(enqueue)
                informer.state_listeners.append(enqueue)
                tasks.create_task(informer.run())
            tasks.create_task(self._queue.run())
            await self._notice_stalls()

    async def _notice_stalls(self) -> None:
        clock = asyncio.get_running_loop().time
        while before := clock():
            await asyncio.sleep(_STALL_SECONDS / 4)
            if clock() - before > _STALL_SECONDS:
                self.keys.may_be_known = True
                self._queue.add(SECRET_NAME)

    async def _reconcile(self, key: str) -> None:
        self.keys.may_be_known |= any(informer.state is WatchState.STALE for informer in self._informers)
        present = [(informer, each) for informer in self._configurations for each in informer.store]
        if not present or any(informer.state is not WatchState.SYNCED for informer in self._informers):
            return
        addresses = {webhook["name"]: webhook["clientConfig"] for _, each in present for webhook in each.webhooks}
        hosts = sorted(set(map(host_of, addresses.values())))
        secret = next(iter(self._secret.store), None)
        data = secret.data if secret else {}
        current = KeyPair(data.get("tls.crt", b""), data.get("tls.key", b""))
        previous = KeyPair(data.get("previous.crt", b""), data.get("previous.key", b""))
        expires, now = valid_until(current, hosts), datetime.now(UTC)
        if expires is None or now >= expires - self._life / 2:
            await self._store(secret, issue("hedgerow-webhook", self._life, hosts=hosts), current, hosts)
            return
        self._queue.add_after(min((expires - self._life / 2 - now).total_seconds(), _RECHECK_SECONDS), key)
        if self._serving is None and (until := valid_until(previous, hosts)) and until > now:
            self._serve(previous, until)
        # Like the certificate, a new signer is used only once the other replicas have had time to trust it.
        self.keys.signers = [each.key for each in (self._serving, current, previous) if each and each.key]
        published = {name: path_of(each) for name, each in addresses.items()}
        paths = self.keys.wanted(published, current.key if self._serving in (None, current) else None)
        for informer, configuration in present:
            await self._publish(informer, configuration, current.certificate + previous.certificate, paths)
        self.keys.retire_earlier()
        if self._serving != current:
            wait = self._seconds_until_trusted(current) if self._serving == previous else 0
            if wait > 0:
                self._queue.add_after(wait, key)
            else:
                self._serve(current, expires)
                self._queue.add(key)  # to sign the paths with it now, well before their signer is dropped
        if secret and not secret.metadata.owner_references and (owners := await self._owners()):  # from format 1
            patch = Patch(self._secret.scope, {"metadata": {"ownerReferences": owners}}, secret.metadata)
            self._secret.assume(await send(self._client, patch))

    async def _owners(self) -> list[Json]:
        return await own_account(self._client, self._secret.scope.namespace)

    def _seconds_until_trusted(self, pair: KeyPair) -> float:
        now = asyncio.get_running_loop().time()
        if self._trusted_since is None or self._trusted_since[0] != pair:
            self._trusted_since = pair, now
        return self._trusted_since[1] + _TRUST_SECONDS - now

    async def _store(self, secret: _Secret | None, new: KeyPair, replaced: KeyPair, hosts: list[str]) -> None:
        data = {"tls.crt": new.certificate, "tls.key": new.key}
        # If the Secret was lost, what this replica serves must stay trusted until it has changed over.
        if previous := (replaced if valid_until(replaced, hosts) else self._serving):
            data |= {"previous.crt": previous.certificate, "previous.key": previous.key}
        ref = self._secret.scope
        if secret is None:
            metadata = {"ownerReferences": await self._owners()}
            change: Change = Create(ref, {"metadata": metadata, "type": "kubernetes.io/tls", "data": data})
        else:
            change = Patch(ref, {"data": data}, secret.metadata)
        self._secret.assume(await send(self._client, change))
        log.info("webhook certificate issued")

    async def _publish(
        self,
        informer: Informer[WebhookConfiguration],
        configuration: WebhookConfiguration,
        bundle: bytes,
        paths: Mapping[str, str],
    ) -> None:
        encoded = base64.b64encode(bundle).decode()
        webhooks = [
            {
                **webhook,
                "clientConfig": {**with_path(webhook["clientConfig"], paths[webhook["name"]]), "caBundle": encoded},
            }
            for webhook in configuration.webhooks
        ]
        if webhooks != configuration.webhooks:
            with suppress(NotFound):
                informer.assume(
                    await send(self._client, Patch(informer.scope, {"webhooks": webhooks}, configuration.metadata))
                )

    def _serve(self, pair: KeyPair, expires: datetime) -> None:
        with tempfile.TemporaryDirectory() as folder:  # the ssl module reads keys only from files
            path = Path(folder, "tls.pem")
            path.write_bytes(pair.certificate + pair.key)
            for context in (self.tls, self.metrics_tls):
                context.load_cert_chain(path)
        self._serving, self.expires = pair, expires

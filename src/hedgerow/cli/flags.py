"""kubectl's connection flags. Every group of commands takes them too, so they may stand before a command's name."""

from typing import Any

from typer.core import TyperOption

GIVEN = "hedgerow.connection"  # in a context's `meta`, which all levels of one command line share

# By the field of `Connection`: the spellings, the value's name, and the help.
FLAGS = {
    "namespace": ("--namespace -n", "NAME", "The namespace. Default: the context's."),
    "kubeconfig": ("--kubeconfig", "FILE", "Default: KUBECONFIG, or ~/.kube/config."),
    "context": ("--context", "NAME", "The kubeconfig's context to use."),
    "cluster": ("--cluster", "NAME", "The kubeconfig's cluster to use."),
    "user": ("--user", "NAME", "The kubeconfig's user to use."),
    "server": ("--server -s", "URL", "The address of the API server."),
    "token": ("--token", "TOKEN", "A bearer token."),
    "as_user": ("--as", "NAME", "A user to impersonate."),
    "as_groups": ("--as-group", "NAME", "A group to impersonate; may be repeated."),
    "certificate_authority": ("--certificate-authority", "FILE", "The certificates to trust."),
    "client_certificate": ("--client-certificate", "FILE", "A certificate to log in with."),
    "client_key": ("--client-key", "FILE", "That certificate's key."),
    "tls_server_name": ("--tls-server-name", "NAME", "The name in the server's certificate."),
    "insecure_skip_tls_verify": ("--insecure-skip-tls-verify", "", "Do not check the server's certificate."),
    "request_timeout": ("--request-timeout", "DURATION", "How long to wait for one answer."),
}


class ConnectionFlag(TyperOption):
    def __init__(self, field: str) -> None:
        spellings, value, about = FLAGS[field]
        super().__init__(
            param_decls=[field, *spellings.split()],
            metavar=value,
            help=about,
            is_flag=not value,
            multiple=field == "as_groups",
            default="30s" if field == "request_timeout" else None,
            show_default=True,
            callback=_remember,
            expose_value=False,
            autocompletion=self._choices,
        )

    def _choices(self, ctx: Any, words: list[str], incomplete: str) -> list[str]:
        from hedgerow.cli import completions  # slow to import

        offer = {"namespace": completions.namespaces, "context": completions.contexts}.get(self.name or "")
        return offer(ctx) if offer else []


def _remember(ctx: Any, flag: ConnectionFlag, value: Any) -> None:
    """As in kubectl, the last one wins, and groups add up."""
    given = ctx.meta.setdefault(GIVEN, {})
    if ctx.get_parameter_source(flag.name).name == "COMMANDLINE":
        given[flag.name] = (*given.get(flag.name, ()), *value) if flag.multiple else value

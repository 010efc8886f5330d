"""hedgerow offers"""

from hedgerow.api.exchange import Offer
from hedgerow.cli.connection import connected, with_client
from hedgerow.cli.exchange import as_data, limits_of, note, sharing_review, spelled
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.options import AllNamespaces
from hedgerow.cli.output import ListFormat, ListOutput, print_list, table

_TITLES = ("NAMESPACE", "FROM", "OFFER", "MODE", "PARTS", "STATE", "EXPIRES", "CONTACT", "DESCRIPTION")


@connected
def command(connection: Connection, all_namespaces: AllNamespaces = False, output: ListOutput = None) -> None:
    """List what others offer to your namespaces, or with -n to one. It takes no right on the owner's side.

    Example: hedgerow offers -n shop-prod
    """
    answer = with_client(connection, lambda client: sharing_review(client, "Offers", connection.namespace))
    is_wide = output is ListFormat.WIDE
    rows = [(*_row(offer), *[offer.export] * is_wide) for offer in answer.offers]
    names = (f"{'' if offer.from_ else 'cluster'}export.hedgerow.dev/{offer.export}" for offer in answer.offers)
    text = table((*_TITLES, *["EXPORT"] * is_wide), rows) if rows else "Nothing is offered."
    print_list(output, as_data(answer, "offers"), dict.fromkeys(names), text)
    first = next((offer for offer in answer.offers if offer.state == "Offered"), None)
    if first and output in (None, ListFormat.WIDE):
        accept = f"share {first.resource}/{first.export} --accept --from {first.from_} -n {first.namespace}"
        note(f"To accept the first that is Offered: hedgerow {accept}")
    if answer.left_out:
        note("There are more than fit in one answer. Choose a namespace with -n.")


def _row(offer: Offer) -> tuple[str, ...]:
    what, ends = spelled(offer.resource, offer.names), offer.expires_at or "never"
    given = offer.namespace, offer.from_ or "(cluster)", what, offer.mode, limits_of(offer), offer.state, ends
    return *given, offer.contact, offer.description

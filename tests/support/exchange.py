"""SharingReviews, as a user's tools would make them."""

from tests.support.api import eventually


def review(user, show, namespace=None, **spec):
    spec = {"show": show, **({"namespace": namespace} if namespace else {}), **spec}
    return user.dry_run("SharingReview", "", "mine", spec=spec)["status"]


def offers(user, namespace=None):
    return review(user, "Offers", namespace).get("offers", [])


def requests(user, namespace=None):
    return review(user, "Requests", namespace).get("requests", [])


def history(user, namespace, name="db", resource="secrets"):
    return review(user, "History", namespace, resource=resource, name=name)["history"]


def await_holders(user, namespace, expected, **about):
    """`expected` has (receiver, grantedBy, endedBy), in any order."""

    def recorded():
        found = history(user, namespace, **about)
        rows = [(row["receiver"], row.get("grantedBy"), row.get("endedBy")) for row in found.get("holders", [])]
        assert sorted(rows, key=str) == sorted(expected, key=str)
        return found

    return eventually(recorded)


def history_leases(cluster, owner):
    return cluster.admin.list("Lease", "hedgerow-system", labelSelector=f"hedgerow.dev/history-of={owner}")

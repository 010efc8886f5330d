"""What the history makes of changes that it sees together."""

from hedgerow.features.exchange.ledger import Ledger
from hedgerow.features.exchange.observe import CopyEvent, Observer
from hedgerow.features.exchange.record import Key
from tests.support.api import encoded
from tests.support.memory import World


def test_a_rotation_is_recorded_although_the_last_copy_ends_in_the_same_moment():
    world, ledger, digests = World("data shop").secret("data", "db"), Ledger("1"), {}

    def look(now, exists):
        observer = Observer(world, world, "data", ledger, now)
        observer.follow_events([CopyEvent(Key("secrets", "db", "copy", "db", "v", "db"), "shop", now, exists)], digests)
        observer.follow_contents(digests)

    look("1", exists=True)
    world.patch("Secret", "data", "db", data=encoded({"password": "second"}))
    look("2", exists=False)
    assert ([change.at for change in ledger.changes], ledger.open, digests) == (["2"], {}, {})

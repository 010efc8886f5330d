"""An Import that only asks for a reference, in the reports."""

from hedgerow.analysis.crossings import crossings
from hedgerow.analysis.unmet import unmet
from tests.support.memory import World


def test_a_request_to_refer_is_shown_until_it_is_granted_and_brings_no_copy():
    world = World("home there").secret("home", "db")
    world.add("Import", "there", "db", spec={"from": "home", "mode": "Reference", "name": "db"})
    world.add("Export", "home", "copy", spec={"name": "db", "to": {"names": ["there"]}}).settle()

    def waiting():
        found = unmet(world, list(crossings(world)))
        return [crossing.way.name for crossing in found if crossing.consents[0].namespace == "there"]

    assert waiting() == ["may-refer"] and not list(crossings(world, lambda way: way.carries_value))
    world.add("Export", "home", "ref", spec={"name": "db", "mode": "Reference", "to": {"names": ["there"]}})
    assert waiting() == []

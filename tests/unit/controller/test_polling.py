from hedgerow.controller.polling import LONGEST_PAUSE, SHORTEST_PAUSE, Pauses


def test_a_pause_grows_to_the_longest_and_for_its_own_key_alone():
    pauses = Pauses()
    taken = [pauses.next("a") for _ in range(20)]
    assert taken == sorted(taken) and (taken[0], taken[-1]) == (SHORTEST_PAUSE, LONGEST_PAUSE)
    assert pauses.next("b") == SHORTEST_PAUSE


def test_a_pause_starts_again_in_other_circumstances_and_once_it_is_forgotten():
    pauses = Pauses()
    assert pauses.next("a", "old rights") < pauses.next("a", "old rights")
    assert pauses.next("a", "new rights") == SHORTEST_PAUSE
    pauses.forget("a")
    assert pauses.next("a", "new rights") == SHORTEST_PAUSE

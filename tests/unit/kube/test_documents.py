"""What a small file may cost to read."""

from unittest import mock

import pytest
import yaml

from hedgerow.analysis.files import documents_of, objects_in
from hedgerow.kube.documents import Oversized, Unreadable, parsed


def aliased(values, times):
    return f"kind: &a [{', '.join(['x'] * values)}]\nb: [{', '.join(['*a'] * times)}]\n"


def test_aliases_multiply_a_document_by_a_hundred_at_most():
    assert len(parsed(aliased(300, 100), "f")[0]["b"]) == 100
    with pytest.raises(Oversized, match="100 times its size"):
        parsed(aliased(300, 200), "f")


def test_the_documents_of_a_file_share_one_limit_on_aliases():
    document = f"kind: &a {'x' * 64_000}\nb: [{', '.join(['*a'] * 600)}]\n"  # long text counts as many values
    problems = []
    assert len(list(documents_of(f"{document}---\n{document}---\nkind: A\n", "f", 1, problems, quietly=True))) == 2
    assert len(problems) == 1 and "1,000,000 further values" in problems[0]


def test_of_merged_mappings_the_first_wins_and_own_keys_win_over_all():
    assert parsed("<<: [{a: 1, c: 1}, {a: 2, b: 2}]\nc: 3", "f") == [{"a": 1, "b": 2, "c": 3}]
    with pytest.raises(Unreadable):
        parsed("<<: [[[a, 1]]]", "f")


def test_a_no_break_space_is_found_among_many_blank_lines():
    """A search that went through the blank lines from each of them would take hours."""
    blank = "\n" * 500_000
    assert parsed(f"# a\xa0b{blank}a: b", "f") == [{"a": "b"}]
    with pytest.raises(Unreadable, match="no-break space"):
        parsed(f"a:{blank}  - b:\xa0c", "f")


def test_a_list_is_parsed_once_for_the_lines_of_all_its_objects():
    lists = [f"kind: List\nitems:\n- {{kind: A{number}, spec: 1}}\n- {{kind: B, spec: 1}}\n" for number in range(40)]
    found = [list(objects_in(*document)) for text in lists for document in documents_of(text, "f", 1, [], False)]
    with mock.patch.object(yaml, "compose", side_effect=yaml.compose) as compose:
        assert [{items[index].place.locate().line for items in found} for index in (0, 1)] == [{3}, {4}]
    assert compose.call_count == len(lists)

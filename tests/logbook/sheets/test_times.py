import pytest

from exhibit.logbook.sheets.times import typed_seconds


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("31", 31), ("31.", 31), ("31,5", 31.5), ("1:03", 63), ("59:03", 3543), ("1:03.5", 63.5), ("1 min 3 s", 63)],
)
def test_a_typed_time(typed, seconds):
    assert typed_seconds(typed) == seconds


@pytest.mark.parametrize("typed", ["", ".", ":", "1:", "1:63", "-4", "1.2.3", "99999999"])
def test_what_is_no_time(typed):
    assert typed_seconds(typed) is None

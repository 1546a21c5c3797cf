import pytest

from exhibit.cli.log import import_file


@pytest.fixture
def save(tmp_path):
    """A slash with spaces round it ends a line."""

    def save(text, name="times.csv"):
        (tmp_path / name).write_text(text.replace(" / ", "\n"), encoding="utf-8")
        return tmp_path / name

    return save


@pytest.fixture
def load(logbook, save):
    return lambda text, name="times.csv", **options: import_file(logbook, save(text, name), **options)

import pytest

from exhibit.logbook.store import Logbook


@pytest.fixture
def open_logbook(tmp_path):
    opened = []

    def open_one(path="logbook.sqlite"):
        opened.append(Logbook(tmp_path / path))
        return opened[-1]

    yield open_one
    for logbook in opened:
        logbook.close()


@pytest.fixture
def logbook(open_logbook):
    return open_logbook()

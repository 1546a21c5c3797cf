import pytest

from exhibit.config import STOPWATCH, DataFolder, Settings, Setup


@pytest.fixture
def show(rehearse):
    return rehearse(simulate="reed")


@pytest.fixture
def free_build(rehearse, tmp_path):
    DataFolder(tmp_path).save(Setup(Settings(sensor=STOPWATCH)))
    return rehearse()

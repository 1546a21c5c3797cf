import pytest

from hardware.rig import SENSORS
from tests.soak import soak


@pytest.mark.parametrize("sensor", SENSORS)
def test_a_short_fair(tmp_path, sensor):
    fair, ended = soak(tmp_path, sensor, hours=0.05 if sensor == "fsr" else 0.2, seed=7)
    assert ended["solved"] and fair.misses == []

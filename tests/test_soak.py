import pytest

from hardware.rig import SENSORS
from tests.soak import soak


@pytest.mark.parametrize("sensor", SENSORS)
def test_a_short_fair(tmp_path, sensor):
    fair = soak(tmp_path, sensor, hours=0.1, seed=7)
    assert any(visit.wins for visit in fair.judged)
    assert fair.crashes == {}
    assert list(map(str, fair.misjudged)) == []
    assert not fair.show.shell.canvas.clipped and not fair.missing_glyphs()

import pytest

from exhibit.kiosk.voice import lines
from exhibit.kiosk.voice.voice import SHIPPED, Voice
from tests.rehearsal import Listener


def clip_played(folder):
    voice = Voice(speaker := Listener(lambda: 0), folder)
    voice.add(lines.plain("rules"))
    voice.update("en", muted=False, buzzing=False)
    return speaker.playing


@pytest.mark.parametrize("name", ["en/rules.wav", "en/rules.ogg", "en/rules.mp3", "en/rules.WAV", "EN/Rules.Mp3"])
def test_a_recording_is_used_however_its_name_is_spelt_unless_it_will_not_play(tmp_path, name):
    own = tmp_path / name
    own.parent.mkdir()
    own.write_bytes(b"sound")
    assert clip_played(tmp_path) == own
    own.write_bytes(b"not sound")
    assert clip_played(tmp_path) == SHIPPED / "en/rules.ogg"

from pathlib import Path

import pytest

from exhibit.config import DataFolder, Settings, load_settings, save_settings
from exhibit.files import UserError, read_text
from hardware.wiring import Wiring
from tests.rehearsal import configure


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_the_written_file_has_every_pin_with_its_help(path):
    save_settings(Settings(), path)
    lines = [line for line in path.read_text().splitlines() if "=" in line]
    assert {line.split()[0] for line in lines} >= set(Wiring.__struct_fields__)
    assert all(" # " in line for line in lines) and load_settings(path) == Settings()


def test_saving_keeps_a_person_s_comments_and_spelling(path):
    path.write_text('# our board\nSensor = "reed"\n[Wiring]\nbuzzer = 12 # the blue wire\n')
    save_settings(Settings(sensor="reed", mute=True, wiring=Wiring(buzzer=12)), path)
    assert "# our board" in path.read_text() and "the blue wire" in path.read_text()
    assert load_settings(path) == Settings(sensor="reed", mute=True, wiring=Wiring(buzzer=12))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(path, encoding):
    path.write_bytes('# Zoë’s\r\n\r\nSENSOR = "FSR"\r\n[Wiring]\r\nSerial_Port = "COM3"\r\n'.encode(encoding))
    assert load_settings(path) == Settings(sensor="fsr", wiring=Wiring(serial_port="COM3"))


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("mute = true\nsensor = reed", "line 2"),
        ('sensor = "laser"', "loadcell, fsr, reed"),
        ("[wiring]\nbuzzer = 99", "wiring.buzzer"),
        ("[wiring]\nbuzer = 12", "buzer"),
        ("[wiring]\nred_leds = [1, 2]", "wiring.red_leds"),
        ("[timing]\nhint = nan", "timing.hint"),
        ('sensor = "reed"\n[wiring]\nbuzzer = 17', "red_leds"),
        ("version = 2\nnew = 1", "newer release"),
    ],
)
def test_a_mistake_gets_one_line_with_the_file_and_the_place(path, text, place):
    path.write_text(text)
    with pytest.raises(UserError) as raised:
        load_settings(path)
    assert str(raised.value).startswith(str(path)) and place in str(raised.value) and "\n" not in str(raised.value)


def test_a_calibration_for_another_sensor_is_a_problem(tmp_path, path):
    configure(tmp_path, "reed")
    path.write_text('sensor = "fsr"')
    assert "made for reed" in DataFolder(tmp_path).load().problem


def test_a_huge_file_is_refused(path):
    path.write_bytes(b" " * 1_000_001)
    with pytest.raises(UserError, match="limit of 1 MB"):
        read_text(path)


def test_a_version_1_data_folder_opens_whole():
    """These files are as the first release wrote them. Never edit them."""
    settings, calibration, problem = DataFolder(Path(__file__).parent / "frozen/version-1").load()
    assert (settings.sensor, settings.wiring.red_leds, settings.timing.abandon) == ("loadcell", (17, 27, 22), 90)
    assert (problem, [len(levels) for levels in calibration.levels]) == (None, [7, 7, 7])

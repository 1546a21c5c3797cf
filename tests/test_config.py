from pathlib import Path

import pytest
from msgspec.structs import replace

from exhibit.config import Config, DataFolder, Settings, Setup, load_settings, save_settings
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
    path.write_bytes(
        '# Zoë’s\r\n\r\nSENSOR =\N{NO-BREAK SPACE}"FSR"\r\n[Wiring]\r\nSerial_Port = "COM3"\r\n'.encode(encoding)
    )
    assert load_settings(path) == Settings(sensor="fsr", wiring=Wiring(serial_port="COM3"))
    save_settings(Settings(), path)
    assert "# Zoë’s" in path.read_text(encoding="utf-8")
    path.write_bytes('language = "français"'.encode(encoding))
    assert load_settings(path).language == "français"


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
        ("# ours\n[Wiring]\nBuzzer = 99 # blue. Was 12", "line 3"),
        ("mute = true\nwiring.buzer = 12", "line 2"),
        ('\nsensor = "laser"', "line 2"),
        ("mute = yes", "line 1"),
        ("coach = off # for the judge", "line 1"),
        ("sensor = “reed”", "line 1"),
        ("code = 0427", "line 1"),
        ('code = "12345"', "four digits"),
        ("code = true", "code"),
        ("rotate = 45", "rotate"),
        ("[timing]\nhint = 20 s", "line 2"),
        ("[timing]\nhint = 20,5\n", "line 2"),
        ("mute = true\nmute = false\n", "line 2"),
        pytest.param("mute = " + "[" * 5000, "depth", id="open brackets"),
        pytest.param("mute = " + "[" * 5000 + "]" * 5000, "depth", id="lists in lists"),
        pytest.param("mute = " + "{a = " * 5000, "depth", id="tables in tables"),
        pytest.param("a." * 2000 + "a = 1", "name = value", id="dots"),
        pytest.param("version = " + "9" * 5000, "digits", id="digits"),
        ("version = 2\nnew = 1", "newer release"),
    ],
)
def test_a_mistake_gets_one_line_with_the_file_and_the_place(path, text, place):
    path.write_text(text)
    with pytest.raises(UserError) as raised:
        load_settings(path)
    assert str(raised.value).startswith(str(path)) and place in str(raised.value) and "\n" not in str(raised.value)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("mute = True\ncoach=FALSE # no tips", Settings(mute=True, coach=False)),
        ("mute =\N{NO-BREAK SPACE}true\rrotate = 90\r", Settings(mute=True, rotate=90)),
        ("code = 1234", Settings(code="1234")),
        ('rotate = "90"', Settings(rotate=90)),
        ('rotate = "Auto"\nlanguage = "HI"\nsensor = "Stopwatch"', Settings(language="hi", sensor="stopwatch")),
    ],
)
def test_what_people_type_means_what_they_meant(path, text, meant):
    path.write_text(text)
    assert load_settings(path) == meant
    save_settings(replace(meant, coach=True), path)
    assert load_settings(path) == replace(meant, coach=True)


def test_saving_a_setting_or_a_board_keeps_edits_made_since_the_start(tmp_path, path):
    configure(tmp_path, "reed")
    config = Config(DataFolder(tmp_path))
    path.write_text(path.read_text().replace("hint = 20", "hint = 5"))
    config.save(mute=True)
    config.adopt(Setup(Settings(sensor="stopwatch")))
    saved = load_settings(path)
    assert (saved.timing.hint, saved.mute, saved.sensor) == (5, True, "stopwatch")


def test_a_setting_is_not_saved_over_a_file_that_needs_mending_or_a_lost_board(tmp_path, path):
    configure(tmp_path, "reed")
    config = Config(DataFolder(tmp_path))
    config.write_first_files()
    path.write_text("sensor = [")
    with pytest.raises(UserError, match=r"settings\.toml"):
        config.save(mute=True)
    assert path.read_text() == "sensor = ["
    path.unlink()
    Config(config.folder).write_first_files()
    assert not path.exists()


def test_a_recalibration_keeps_the_previous_one_and_leaves_the_last_good_alone(tmp_path):
    configure(tmp_path, "fsr")
    config = Config(folder := DataFolder(tmp_path))
    config.write_first_files()
    first, text = config.setup, folder.calibration.read_text()
    config.adopt(first._replace(calibration=replace(first.calibration, noise=(1, 1, 1))))
    assert folder.load() == config.setup != first
    assert folder.previous_calibration.read_text() == text and folder.last_good.load() == first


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

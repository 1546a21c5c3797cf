import pytest

from exhibit.files import UserError
from exhibit.tracking.calibration.levels import load_calibration, save_calibration
from tests.tracking.table import SENSORS, Table

VERSION_1 = """version = 1
sensor = "fsr"
levels = [
    [220, 325, 392, 446, 486, 522, 550],
    [233, 342, 412, 465, 504, 537, 567],
    [216, 320, 386, 440, 483, 515, 545],
]
noise = [0.9, 0.8, 0.75]
"""


@pytest.mark.parametrize("sensor", SENSORS)
def test_a_saved_calibration_loads_the_same(tmp_path, sensor):
    calibration = Table(sensor).calibration()
    save_calibration(calibration, tmp_path / "new" / "board.toml")
    assert load_calibration(tmp_path / "new" / "board.toml") == calibration


def test_version_1_loads_as_notepad_saves_it(tmp_path):
    (tmp_path / "board.toml").write_text(VERSION_1, encoding="utf-8-sig", newline="\r\n")
    assert load_calibration(tmp_path / "board.toml").levels[1][2] == 412


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("version = 1", "version = 2", "newer"),
        ("version = 1", "", "version = 1"),
        ('"fsr"', '"laser"', "`sensor`"),
        ('"fsr"', '"fsr', "line 2"),
        ('"fsr"', '"reed"', "peg A"),
        ("412, ", "", "as many readings"),
        ("412", "nan", "levels[1][2]"),
        ("412", "343", "peg B"),
        ("550", "1024", "Peg A"),
        ("0.8,", "-1,", "noise[1]"),
        ("noise", "nose", "nose"),
        pytest.param("noise = ", "noise = " + "[" * 5000, "damaged", id="brackets"),
        pytest.param("412", "9" * 5000, "damaged", id="digits"),
    ],
)
def test_a_bad_file_gets_one_line_with_the_file_the_place_and_the_fix(tmp_path, old, new, place):
    path = tmp_path / "board.toml"
    path.write_text(VERSION_1.replace(old, new))
    with pytest.raises(UserError, match=r"[Cc]alibrate again") as caught:
        load_calibration(path)
    assert str(caught.value).startswith(f"{path}: ")
    assert place in str(caught.value)
    assert "\n" not in str(caught.value)


def test_a_missing_file_says_how_to_make_one(tmp_path):
    with pytest.raises(UserError, match="hanoi calibrate"):
        load_calibration(tmp_path / "board.toml")

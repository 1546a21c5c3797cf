import pytest

from exhibit.files import UserError
from exhibit.tracking.readings.recording import SIZE_LIMIT, RecordingWriter, read_recording

READINGS = [(0.5, (1200, -34, None)), (1.25, (1201, None, 56))]


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "day.csv").write_bytes(text.encode(encoding))
    return list(read_recording(tmp_path / "day.csv"))


def test_what_is_written_is_read_back(tmp_path):
    writer = RecordingWriter(tmp_path / "day.csv")
    for reading in READINGS:
        writer.write(*reading)
    writer.close()
    assert (tmp_path / "day.csv").read_text() == "t,A,B,C\n0.500,1200,-34,\n1.250,1201,,56\n"
    assert list(read_recording(tmp_path / "day.csv")) == READINGS


def test_a_recording_is_never_overwritten(tmp_path):
    (tmp_path / "day.csv").write_text("precious")
    with pytest.raises(UserError, match="exists already"):
        RecordingWriter(tmp_path / "day.csv")
    assert (tmp_path / "day.csv").read_text() == "precious"


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(UserError, match=r"nowhere.*can't be written"):
        RecordingWriter(tmp_path / "nowhere" / "day.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "t;A;B;C\r\n0,5;1200;-34;\r\n;;;\r\n1,25;1201;;56\r\n",
        'Fair day\n\n"T","a","b","c"\n"0.5","1200","-34",""\n\n"1.25","1201","","56"',
        "C\tt\tA\tB\tnote\r\t0.5\t1200.0\t-34.00\tstart\r56\t1.25\t1201\t\t\r",
        "t, A, B, C\n0.5, 1200, -34, \n1.25, 1201, , 56\n",
    ],
)
def test_a_spreadsheet_may_have_saved_it_again(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == READINGS


@pytest.mark.parametrize("stump", ["1.2", "1.3,12", "1.3,1201,-", "1", "\0\0\0\0"])
def test_a_last_line_cut_off_by_a_power_cut_is_left_out(tmp_path, stump):
    assert read(tmp_path, "t,A,B,C\n0.5,1200,-34,\n1.25,1201,,56\n" + stump) == READINGS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: the header is missing"),
        ("0.5,1,2,3\n", "line 1: the header is missing"),
        ("t,A,B,C\n", "no readings"),
        ("t,A,B,C\n0.5,1,2\n1,1,2,3\n", "line 2: a row needs"),
        ("Title\nt,A,B,C\n0.5,1,2,3\nsoon,1,2,3\n", "line 4: the time 'soon'"),
        ("t,A,B,C\n0.5,1,2,3\n0.4,1,2,3\n", "line 3: the time 0.4 does not follow 0.5"),
        ("t,A,B,C\nnan,1,2,3\n", "line 2: the time nan"),
        ("t,A,B,C\n0.5,1,2,3\n1,1,two,3", "line 3: the reading 'two'"),
        ("t,A,B,C\n0,5,1,2,3\n", "line 2: there are more cells"),
        ("t;A;B;C\n0,5;385.000;2;3\n", "line 2: the reading '385.000'.*thousands separator"),
        ("# hanoi recording version 2\nt,A,B,C\n", "newer"),
    ],
)
def test_a_malformed_recording_names_the_file_the_line_and_the_cause(tmp_path, text, message):
    with pytest.raises(UserError, match=rf"day\.csv.*{message}"):
        read(tmp_path, text)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "day.csv").open("wb") as file:
        file.truncate(SIZE_LIMIT + 1)
    with pytest.raises(UserError, match="limit of 250 MB"):
        next(read_recording(tmp_path / "day.csv"))


def test_a_long_recording_loses_no_line(tmp_path):
    readings = [(n / 100, (-8_000_000 + n, 8_000_000 - n, 1_000_000)) for n in range(40_000)]
    assert read(tmp_path, "t,A,B,C\r\n" + "".join(f"{t},{a},{b},{c}\r\n" for t, (a, b, c) in readings)) == readings

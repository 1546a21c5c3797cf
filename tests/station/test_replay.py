from exhibit.cli.replay import replay
from exhibit.config import DataFolder
from exhibit.puzzle import A, solve
from exhibit.tracking.calibration.levels import save_calibration
from exhibit.tracking.readings.recording import RecordingWriter
from tests.visitor import calibration_of


def test_replay_prints_a_foul_for_each_buzz_in_an_attempt_or_not(bench, tmp_path, capsys):
    show = bench("loadcell", recorder=RecordingWriter(tmp_path / "day.csv"))
    show.real.put(5, A)
    show.real.pause(2)
    show.real.take(A)
    show.real.pause(5)
    show.move("AC", "AC", "CA")
    show.play(list(solve(3))[1:])
    show.station.close()
    save_calibration(calibration_of("loadcell"), tmp_path / "board.toml")
    replay(DataFolder(tmp_path), tmp_path / "day.csv", tmp_path / "board.toml", as_json=False)
    lines = [line.partition(" s  ")[2] for line in capsys.readouterr().out.splitlines()]
    fouls = [line for line in lines if line.startswith("foul")]
    assert fouls == ["foul at A: larger on smaller", "foul at C: larger on smaller"] and show.tones.count(2000) == 2
    assert f"attempt 1 solved: lids 3, moves 7 (fewest 7), fouls 1, {show.attempts[0].seconds:.1f} s" in lines

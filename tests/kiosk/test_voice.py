import pygame
import pytest
from msgspec.structs import replace

from exhibit.game import CLASSIC, repair
from exhibit.kiosk.voice import lines
from exhibit.kiosk.voice.speaker import Speaker
from exhibit.kiosk.voice.voice import SHIPPED
from exhibit.puzzle import solve
from exhibit.puzzle.solver import way_to_order
from tools.script import every_line

CLIPS = SHIPPED / "en"


@pytest.fixture
def show(rehearse):
    return rehearse("reed")


def test_every_spoken_line_has_a_clip_made_from_todays_words():
    script = (CLIPS / "script.txt").read_text(encoding="utf-8").splitlines()
    assert script == [f"{line.clip}: {line.text}" for line in every_line()], "run `make voice`"
    assert {clip.stem for clip in CLIPS.glob("*.ogg")} == {line.clip for line in every_line()}
    assert sum(clip.stat().st_size for clip in CLIPS.iterdir()) < 5_000_000


def test_a_newcomer_hears_the_rules_a_repair_and_the_result(show):
    show.move("AC")
    show.wait(2)
    show.move("AC")
    show.wait(3)
    show.move("CA")
    show.play(list(solve(3))[1:])
    show.wait(8)
    assert show.speaker.heard == ["goal-C", "rules", "big-on-small", "back-C-A", "solved", "moves-7"]


def test_a_child_who_plays_on_is_told_each_move_out_of_the_muddle(show):
    show.move("AC", "AB", "AB", "CB")
    show.wait(3)
    while show.view.repair:
        what, source, target = show.speaker.heard[-1].split("-")
        assert what == "move" and f"from {source} to {target}" in show.words and "tower, but" not in show.words
        assert show.real.outputs()[0] == (False, True, False) and "Hint" not in show.labels
        show.move(source + target)
        show.wait(2)
    assert (show.view.fouls, len(show.view.moves), any(show.real.outputs()[0])) == (1, 6, False)


def test_the_way_out_is_said_again_to_a_stuck_child_and_to_the_next(show):
    show.move("AB", "AB", "AC")
    show.wait(3)
    for again in (lambda: show.skip(21), lambda: show.tap("Guide me"), lambda: (show.skip(200), show.press("escape"))):
        show.speaker.heard.clear()
        again()
        show.wait(3)
        assert show.speaker.heard[-1] == "move-B-A"


def test_the_buzzer_comes_before_the_words(show):
    show.move("AC", "A")
    show.board.tap(2)
    while not show.view.repair:
        show.step()
    assert show.real.outputs()[2] and "big-on-small" not in show.speaker.heard


@pytest.mark.parametrize("mute", [False, True])
def test_the_buzzer_does_not_wait_for_the_way_out(show, monkeypatch, mute):
    show.kiosk.setups.change(mute=mute)
    show.move("AC", "AC", "A")
    show.wait(1)
    sounding = []
    monkeypatch.setattr(repair, "way_to_order", lambda at: sounding.append(show.real.outputs()[2]) or way_to_order(at))
    show.move("C")
    assert bool(sounding[0]) is not mute


def test_it_drops_what_the_play_has_overtaken(show):
    show.move("AC", "AC")
    show.wait(0.3)
    show.move("CA")
    show.wait(3)
    assert "big-on-small" in show.speaker.heard and "back-C-A" not in show.speaker.heard


def test_three_lids_can_be_finished_by_ear_and_hand(show):
    show.tap("Menu", "Play by ear")
    show.wait(8)
    assert show.speaker.heard[-6:] == ["pegs", "pile-A-3", "pile-B-0", "pile-C-0", "goal-C", "rules"]
    show.move("AB")
    show.wait(5)
    assert show.speaker.heard[-4:] == ["pile-A-2", "pile-B-1", "pile-C-0", "smallest-B"]
    while not show.attempts:
        show.skip(21)
        what, source, target = show.speaker.heard[-1].split("-")
        assert what == "move"
        show.move(source + target)
    assert show.attempts[0].outcome == "solved"
    show.skip(91)
    assert not show.kiosk.voice.describing


def test_each_guided_move_is_spoken(show):
    show.tap("Guide me")
    for _ in range(7):
        show.wait(0.5)
        show.move("".join(show.speaker.heard[-1].split("-")[1:]))
    assert [(attempt.outcome, attempt.move_count) for attempt in show.attempts] == [("solved", 7)]


def test_the_invitation_is_rare(show):
    for _ in range(13):
        show.skip(90)
    assert show.speaker.heard == ["invitation"] * 2


def test_mute_silences_it(show):
    show.kiosk.setups.change(mute=True)
    show.move("AC", "AC")
    show.wait(3)
    assert show.speaker.heard == []


def test_a_language_is_silent_until_a_student_records_it(show, tmp_path):
    show.press("i")
    show.move("AC", "AC")
    show.wait(3)
    assert "big-on-small" not in show.speaker.heard
    (own := tmp_path / "voice" / "hi").mkdir(parents=True)
    (own / "back-C-A.wav").touch()
    show.move("CA", "AC")
    show.wait(3)
    assert show.speaker.heard[-1] == "back-C-A"


def test_the_speaker_plays_tones_and_clips_and_survives_a_bad_recording(tmp_path):
    speaker = Speaker()
    speaker.play_tone(440)
    assert pygame.mixer.get_busy()
    speaker.play_tone(None)
    assert not pygame.mixer.get_busy()
    speaker.play_clip(CLIPS / "rules.ogg")
    assert speaker.playing_clip
    speaker.stop_clip()
    (tmp_path / "bad.wav").write_text("not sound")
    speaker.play_clip(tmp_path / "bad.wav")
    assert not speaker.playing_clip
    pygame.mixer.quit()


def test_with_no_speaker_nothing_happens(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    speaker = Speaker()
    speaker.play_tone(440)
    speaker.play_clip(CLIPS / "rules.ogg")
    assert not speaker.playing_clip and not pygame.mixer.get_init()


@pytest.mark.parametrize("taps", [("Guide me",), ("Menu", "Neighbours")])
def test_nobody_is_told_to_take_lids_off_a_simulated_board(rehearse, taps):
    show = rehearse(lids=6)
    show.tap(*taps)
    show.wait(5)
    assert show.kiosk.live.snapshot.simulated and show.view.is_daunting
    assert "start-easy" not in show.speaker.heard
    assert any(clip.startswith(("move-", "rule-")) for clip in show.speaker.heard)
    assert [line.clip for line in lines.briefing(replace(show.view, plan=CLASSIC), True)] == ["goal-C", "rules"]

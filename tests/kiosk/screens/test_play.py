"""A visitor's journey. The fixture checks for clipped text and missing glyphs."""

from dataclasses import replace

import pytest

from exhibit.game.attempt import Source
from exhibit.game.play import Phase
from exhibit.kiosk.drawing.theme import GOLD
from exhibit.kiosk.figures.board.board_picture import BoardPicture
from exhibit.kiosk.ladder import likely_guesses
from exhibit.numerals import duration
from exhibit.puzzle import A, B, C, minimum_moves, solve, to_stacks
from exhibit.puzzle.positions import visited
from exhibit.puzzle.variants import CHALLENGES
from exhibit.tracking.calibration.calibrator import calibrate
from hardware.simulated import SimulatedBoard
from tests.logbook.scenes import game
from tests.rehearsal import SIZES

EVERY_WAY = [(SIZES[0], False), (SIZES[0], True), (SIZES[1], False), (SIZES[2], False)]


@pytest.fixture
def show(rehearse):
    return rehearse(simulate="reed")


def win(show, name=""):
    show.solve()
    if name:
        show.press("n", *name, "return")
    elif "Skip" in show.labels:
        show.tap("Skip")


def dawdle(show, seconds):
    """A perfect game, with a pause after its first move."""
    view = show.view
    first, *rest = solve(view.lids, view.start_peg, view.goal_peg)
    show.play([first])
    show.wait(seconds)
    show.play(rest)


def gold_buttons(show):
    canvas = show.shell.canvas
    corners = ((each.box.x + 5, each.box.centre[1]) for each in canvas.targets)
    return sum(canvas.surface.get_at(canvas.pixel_at(corner))[:3] == GOLD for corner in corners)


@pytest.mark.parametrize(("size", "by_keys"), EVERY_WAY)
def test_a_game_from_invitation_to_review(rehearse, size, by_keys):
    show = rehearse(size=size, by_keys=by_keys, simulate="reed")
    assert "Can you move the tower?" in show.words and "1,023" in show.words
    show.tap("More")
    show.settle()
    assert "4 lids: can you do it in 15?" in show.words and "the smallest lid goes to B first" in show.words
    show.tap("Fewer")
    show.settle()
    show.tap("Peg A", "Peg B")
    show.settle()
    assert "That way leads to B" in show.words and "1,023" not in show.words
    show.move("AB")
    assert "Big lid on a small one" in show.words and "from B back to A" in show.words
    show.move("BA")
    show.skip(21)
    assert "stuck?" in show.words
    show.tap("Hint")
    assert "Move the top lid from B to C" in show.words
    show.move("BC")
    assert "Get the tower to C" in show.words
    show.skip(61)
    assert "Still playing?" in show.words
    show.play(list(solve(3))[1:])
    assert "with help" in show.words and "moves (fewest 7)" in show.words
    show.tap("How did I do?")
    assert "1 move wasted" in show.words and "trillion years" in show.words
    show.tap("Back", "Play again", "Last result")
    assert show.screen == "ResultScreen"


@pytest.mark.parametrize("sensor", ["loadcell", "reed", "fsr"])
def test_the_next_child_starts_where_the_last_one_finished(rehearse, sensor):
    show = rehearse(sensor)
    show.solve()
    show.wait(4)
    show.move("C")
    assert "Finish on peg A" in show.words and "the smallest lid goes to A first" in show.words
    show.move("A")
    assert "Get the tower to A" in show.words
    show.play(list(solve(3, C, A))[1:])
    assert show.screen == "ResultScreen" and "out of 2 games" in show.words
    assert [(attempt.outcome, attempt.goal) for attempt in show.attempts] == [
        ("solved", (C, C, C)),
        ("solved", (A, A, A)),
    ]


def test_scattered_lids_are_an_invitation_and_never_rank(rehearse):
    show = rehearse("reed")
    show.move("AC", "AB")
    show.skip(91)
    assert show.screen == "IdleScreen"
    show.move("C")
    assert "Can you finish the tower?" in show.words
    show.move("B", "AC", "BA", "BC", "AC")
    assert "You finished the tower" in show.words and "Ranked" not in show.words


def test_a_carried_tower_is_no_win_and_is_told_so_kindly(rehearse):
    show = rehearse("loadcell")
    show.board.carry(A, C)
    show.settle()
    show.wait(2)
    assert "one lid at a time, from peg to peg" in show.words
    assert not any(attempt.outcome == "solved" for attempt in show.attempts)


def test_weighed_lids_keep_their_own_numbers(rehearse):
    show = rehearse("loadcell", lids=6)
    for _ in range(3):
        show.board.take(A)
    show.settle()
    show.wait(5)
    show.tap("Guide me")
    assert show.view.real_lids == (4, 5, 6)
    assert "Move the top lid from A to C" in show.words and "| 6 | 5 | 4 |" in show.words


def test_the_ladder_covers_its_answer_until_it_has_been_played(show):
    for lids, guess, told in ((4, "14", "You guessed 14, and the fewest is 15."), (5, "31", "You guessed right!")):
        if lids == 4:
            win(show)
        show.tap("Add a lid", guess, "Add it")
        show.settle()
        show.wait(1)
        answer = minimum_moves(lids)
        assert show.screen == "GameScreen" and f"Will it take {guess} moves?" in show.words
        assert str(answer) not in show.shell.canvas.texts and "1,023" not in show.words
        first, *rest = solve(lids, show.view.start_peg, show.view.goal_peg)
        show.play([first])
        assert str(answer) not in show.words and str(answer - 1) not in show.words
        show.play(rest)
        assert told in show.words
        show.tap("Skip")
    assert {"7", "15", "31"} <= set(show.shell.canvas.texts) and "double the last, plus one" in show.words


@pytest.mark.parametrize("lids", range(2, 7))
def test_the_answer_is_one_of_four_different_guesses(lids):
    guesses = likely_guesses(lids)
    assert minimum_moves(lids) in guesses and len(set(guesses)) == 4 and guesses == sorted(guesses)


def test_the_ladder_ends_with_the_boards_own_lids(rehearse):
    show = rehearse("reed", lids=6)
    win(show)
    assert show.screen == "ResultScreen" and "Add a lid" not in show.labels


def test_a_board_of_four_lids_lists_no_scores_for_five(rehearse, monkeypatch):
    four = calibrate("reed", SimulatedBoard("reed", owned=4).calibration_readings()).calibration
    monkeypatch.setattr("tests.rehearsal.calibration_of", lambda sensor: four)
    show = rehearse("reed")
    show.tap("Scores")
    assert "4" in show.labels and "5" not in show.labels


def test_a_guess_does_not_outlive_its_player(show):
    win(show)
    show.tap("Add a lid", "14", "Back", "Back")
    assert "1,023" not in show.words
    show.skip(91)
    show.press("return")
    assert "1,023" in show.words


def test_only_beating_an_earlier_game_is_a_record(show):
    dawdle(show, 3)
    assert "record" not in show.words and "the first score" in show.words and "2³ − 1 = 7" in show.words
    show.tap("Skip", "Play again")
    win(show)
    assert "That's a new record!" in show.words and "Ranked 1 out of 2 games" in show.words
    show.wait(4)
    assert show.speaker.heard[-1] == "record"


def test_what_outranks_time_is_shown_with_the_time_and_explains_second_place(show):
    dawdle(show, 8)
    show.press("n", *"Ada", "return", "return")
    assert "To beat: 7 moves, 0 fouls, 0:1" in show.words and "by Ada" in show.words
    show.move("CA", "CA", "AC")
    assert "to beat | 7 moves, 0 fouls" in show.words
    win(show)
    assert "Ranked 2 out of 2 games. Moves count first, then fouls, then time." in show.words


def test_the_record_runs_beside_the_player_move_by_move_on_the_players_own_pegs(show, monkeypatch):
    dawdle(show, 5)
    show.press("n", *"Ada", "return", "return")
    seen = []
    monkeypatch.setattr("exhibit.kiosk.screens.play.race.to_stacks", lambda at: seen.append(at) or to_stacks(at))
    show.move("CA")
    show.wait(3)
    assert seen[-1] == (A, C, C) and "Ada" in show.words and "15" not in show.shell.canvas.texts
    show.wait(10)
    assert list(dict.fromkeys(seen))[-7:] == visited((C, C, C), solve(3, C, A))[1:]


def test_a_record_with_no_name_is_raced_as_the_record(show):
    win(show)
    show.tap("Play again")
    show.move("CA")
    assert "Record | You" in show.words


def test_no_star_marks_the_goal_while_the_tower_must_first_be_carried_from_it(rehearse, monkeypatch):
    show, goals = rehearse("reed"), []
    win(show)
    show.tap("Play again", "Menu", "Clockwise")
    monkeypatch.setattr(BoardPicture, "_draw_plank", lambda picture, canvas, cue, goal: goals.append(goal))
    show.press("tab")
    assert "stand the tower on A" in show.words and set(goals) == {None}


@pytest.mark.parametrize(
    ("sensor", "second", "which", "pegs"),
    [
        ("loadcell", A, "last", "AB"),
        ("loadcell", C, "last", "CB"),
        *((sensor, A, "first", "BA") for sensor in ("reed", "fsr")),
        *((sensor, C, "first", "AC") for sensor in ("reed", "fsr")),
    ],
)
def test_two_lids_that_are_put_down_as_told_are_no_foul_on_any_sensor(rehearse, sensor, second, which, pegs):
    show = rehearse(sensor)
    show.move("AC", "A")
    show.board.lift(second)
    show.wait(2.5)
    assert f"Put the {which} lid you took on {pegs[0]}." in show.words
    if which == "last":
        show.board.swap_hands()
    show.move(pegs)
    assert (show.view.stacks, show.view.buzz, show.view.fouls) == (show.board.stacks, None, 0)


def test_the_race_keeps_the_ladders_secret(show):
    show.station.restack(4)
    show.wait(1)
    win(show)
    show.station.restack(3)
    show.wait(1)
    win(show)
    show.tap("Add a lid", "14", "Add it")
    show.wait(2)
    assert "To beat: ? moves, 0 fouls" in show.words
    show.move("CB")
    assert "? moves, 0 fouls" in show.words and "15" not in show.words


def test_a_record_whose_moves_do_not_fit_it_is_not_raced(show):
    show.logbook.add(replace(game(3, source=Source.SIMULATED), moves=game(4).moves), "Ada")
    show.tap("Menu", "Back")
    assert "by Ada" in show.words
    show.move("AC")
    show.wait(20)
    assert "Finish like this" in show.words


def test_a_returning_player_finds_their_name_and_their_best_at_each_size(show):
    for lids, name in [(4, "Ben"), (3, "Ben"), *((3, f"Player {number}") for number in range(9))]:
        show.logbook.add(game(lids, 40 + lids, source=Source.SIMULATED), name)
    show.solve()
    show.tap("Add your nickname")
    assert "Player 8" in show.labels and "Ben" not in show.labels
    show.tap("B", "Ben")
    assert "A personal best for Ben!" in show.words and "4 lids | 0:44.0 | 15 moves" in show.words
    assert "0:43.0" not in show.words


def test_the_result_asks_for_one_thing_at_a_time(show):
    show.solve()
    offers = [set(show.labels)]
    assert gold_buttons(show) == 1 and "| 3 | 2 | 1 |" in show.words
    show.tap("Skip")
    offers.append(set(show.labels))
    assert offers[0] - offers[1] == {"Add your nickname", "Skip"} and gold_buttons(show) == 1
    assert offers[1] - offers[0] == {"Add a lid", "Play again", "How did I do?"}


@pytest.mark.parametrize("sensor", ["loadcell", "reed"])
def test_a_newcomer_to_six_lids_is_shown_and_told_how_to_start_with_three(rehearse, sensor):
    show = rehearse(sensor, lids=6)
    show.tap("Guide me")
    show.wait(1)
    assert "start-easy" in show.speaker.heard
    for _ in range(3):
        assert "Start with three" in show.words
        show.board.take(A)
        show.settle()
        show.wait(5)
    assert "Start with three" not in show.words and (show.view.lids, show.view.hint[1:]) == (3, (A, C))


@pytest.mark.parametrize(("name", "is_offered"), [("Neighbours", True), ("Scramble", False)])
def test_a_challenge_from_a_tall_tower_offers_three_and_still_gives_its_rule(rehearse, name, is_offered):
    show = rehearse("reed", lids=6)
    show.tap("Menu", name)
    show.wait(1)
    assert ("Start with three" in show.words, "start-easy" in show.speaker.heard) == (is_offered, is_offered)
    assert not is_offered or (show.view.variant.description in show.words and "728" in show.words)


def test_a_guided_child_who_lifts_the_wrong_lid_is_told_where_it_goes_back(rehearse):
    show = rehearse("reed")
    show.tap("Guide me")
    show.move("AC", "C")
    show.wait(2)
    assert "Not that lid | Put the last lid you took on C." in show.words and show.speaker.heard[-1] == "put-down-C"


def test_whoever_wants_six_plays_on_and_a_simulated_tower_shrinks_at_a_tap(rehearse):
    show = rehearse(simulate="reed", lids=6)
    show.move("AB")
    assert "Start with three" not in show.words and show.view.minimum == 63
    show.tap("Restack")
    show.settle()
    show.tap("Start with three")
    show.settle()
    assert show.view.lids == 3


@pytest.mark.parametrize(
    ("name", "arrows"),
    [("Clockwise", "AB BC CA"), ("Neighbours", "AB BA BC CB"), ("One-way lids", "AB")],
)
def test_a_challenges_rule_is_drawn_as_arrows_on_the_board(show, monkeypatch, name, arrows):
    show.tap("Menu", name)
    show.settle()
    drawn = []
    monkeypatch.setattr(BoardPicture, "show_rule", lambda picture, canvas, ways, ink: drawn.append(ways))
    show.press("tab")
    assert " ".join("ABC"[source] + "ABC"[target] for source, target in drawn[-1]) == arrows


def test_no_help_is_offered_that_could_do_nothing(rehearse):
    show = rehearse("reed")
    show.move("AB", "AB", "AC")
    assert "Hint" not in show.labels and "from B to A" in show.words
    show.move("BA")
    show.tap("Hint")
    assert "Move the top lid" in show.words
    for peg in (A, B, C):
        show.board.take(peg)
    show.settle()
    show.wait(5)
    assert not {"Hint", "Guide me"} & set(show.labels)


def test_a_name_half_typed_stays_with_its_own_game(rehearse):
    show = rehearse("reed")
    show.solve()
    show.press("n", *"Zo")
    show.solve()
    assert [entry.name for entry in show.logbook.recent(2)] == ["", "Zo"]


def test_a_nickname_is_typed_in_any_script_and_the_key_that_asked_for_it_is_not(show):
    show.solve()
    show.press("n", *"Zoë", "space", "x", "backspace", *"आशा", "a", "return")
    assert show.logbook.recent(1)[0].name == "Zoë आशाa" and show.board.hand == ()
    assert "Zoë आशाa's best" in show.words


@pytest.mark.parametrize("name", ["\xad", "\ufeff", "\u200d"])
def test_an_invisible_nickname_breaks_nothing(show, name):
    win(show, name)
    show.tap("Play again", "Scores")
    assert not show.shell.failures and show.screen != "GameScreen"


@pytest.mark.parametrize("variant", CHALLENGES, ids=lambda variant: variant.id)
def test_a_challenge_is_named_projected_by_its_own_rule_and_kept(show, variant):
    show.tap("Menu", variant.name)
    show.settle()
    while show.view.phase is Phase.ARRANGING:
        assert "Start like this" in show.words
        show.play([show.view.hint])
    assert "Finish like this" in show.words
    win(show)
    attempt = show.attempts[-1]
    assert (attempt.rule, attempt.move_count) == (variant.id, variant.minimum(3))
    assert f"{variant.name}: " in show.words and "Nobody can do this challenge in fewer" in show.words
    show.tap("How did I do?")
    assert duration(attempt.seconds / attempt.move_count * variant.minimum(10)) in show.words
    show.tap("Back", "Play again")
    show.settle()
    assert show.view.variant is variant


def test_quick_taps_on_more_all_count_and_keep_the_challenge(show):
    show.tap("Menu", "Clockwise", "More", "More", "More")
    show.settle()
    assert (show.view.lids, show.view.minimum, show.attempts) == (6, 447, [])


def test_a_stuck_player_can_be_guided_from_where_they_are(show):
    show.move("AB")
    show.skip(21)
    show.tap("Guide me")
    while show.screen == "GameScreen":
        show.play([show.view.hint])
    assert [(attempt.outcome, attempt.guided) for attempt in show.attempts] == [("solved", True)]


@pytest.mark.parametrize("finger", [False, True])
def test_a_lid_can_be_dragged_or_tapped(show, finger):
    show.drag("Peg A", "Peg C", finger)
    show.drag("Peg A", "Peg A", finger)
    show.drag("Peg B", "Peg B", finger)
    show.settle()
    assert [move.untimed for move in show.view.moves] == [(1, A, C), (2, A, B)]


@pytest.mark.parametrize(
    ("sensor", "lids", "advice"),
    [
        ("loadcell", 3, "a bigger lid underneath"),
        ("loadcell", 6, "a smaller lid on top"),
        ("reed", 6, "goes on top. A"),
    ],
)
def test_the_ladder_asks_only_for_a_lid_that_may_be_spare(rehearse, sensor, lids, advice):
    show = rehearse(sensor, lids=lids)
    show.tap("Menu", "Back")
    assert ("Take lids off" in show.words) == (lids == 6)
    for _ in range(lids - 3):
        show.board.take(A)
    show.settle()
    show.wait(5)
    win(show)
    show.tap("Add a lid", "15")
    assert advice in show.words
    show.board.put(3, C) if lids == 6 else show.board.put_under(4, C)
    show.settle()
    show.wait(2)
    assert "Will it take 15 moves?" in show.words


def test_the_next_winner_is_not_told_the_last_ones_guess(show):
    win(show)
    show.tap("Add a lid", "11", "Add it")
    show.wait(2)
    win(show)
    show.tap("Play again")
    win(show)
    assert show.screen == "ResultScreen" and "guessed" not in show.words


def test_the_rest_of_an_interrupted_nickname_works_no_shortcuts(rehearse):
    show = rehearse("reed")
    show.solve()
    show.press("n", *"me")
    show.move("CA")
    show.press(*"gha")
    assert show.screen == "GameScreen" and not (show.view.plan.guided or show.view.hint)


@pytest.mark.parametrize("untouched", [0, 80])
def test_a_lesson_left_open_gives_way_to_the_queue(rehearse, untouched):
    show = rehearse("reed")
    show.tap("Learn", "How does it know?")
    if untouched:
        for _ in range(2):
            show.wait(untouched / 2 + 6)
            show.move("AA")
    show.solve()
    show.solve()
    assert [attempt.hinted for attempt in show.attempts] == [not untouched, False]


def test_a_forgotten_viva_question_gives_way_to_the_queue_and_to_the_next_judge(rehearse):
    show = rehearse("reed")
    show.tap("Viva", "Choose a topic", "With the lids", "Skip", "Skip")
    assert "Nothing will buzz" in show.words and "Next judge" not in show.labels
    show.wait(91)
    assert "Next judge" in show.labels
    show.solve()
    assert show.screen == "ResultScreen"


def test_the_guide_finishes_scattered_lids_even_in_one_move(rehearse):
    show = rehearse("reed")
    show.play(list(solve(3))[:-1])
    show.skip(91)
    show.press("escape", "g")
    show.play([show.view.hint])
    assert "You finished the tower" in show.words

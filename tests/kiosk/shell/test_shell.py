import pygame
import pytest

from exhibit.kiosk.drawing.box import Box
from exhibit.kiosk.drawing.canvas import Canvas
from exhibit.kiosk.drawing.theme import GOLD, RED
from exhibit.kiosk.figures.patterns import MARGIN, place
from exhibit.language import clock_face
from exhibit.puzzle import after, all_positions, legal_moves


def finger(show, label, kind=pygame.FINGERDOWN):
    canvas = show.shell.canvas
    x, y = canvas.pixel_at(canvas.targets[show.labels.index(label)].box.centre)
    return pygame.Event(kind, x=x / canvas.surface.width, y=y / canvas.surface.height), (x, y)


def test_a_touch_counts_once_though_it_arrives_as_a_click_too(rehearse):
    show = rehearse()
    touch, pos = finger(show, "Peg A")
    show.frame(touch, pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=pos, touch=True), touch)
    show.settle()
    assert show.view.held == ((1, 0),)


@pytest.mark.parametrize(("seconds", "screen"), [(4.5, "GameScreen"), (5.5, "ServiceScreen")])
def test_holding_the_corner_opens_the_service_screen(rehearse, seconds, screen):
    show = rehearse(size=(1024, 768))
    show.frame(pygame.Event(pygame.FINGERDOWN, x=0.99, y=0.01))
    show.wait(seconds)
    show.frame(pygame.Event(pygame.FINGERUP, x=0.99, y=0.01))
    show.wait(2)
    assert show.screen == screen


def test_starting_to_play_brings_the_game_forward(rehearse):
    show = rehearse("reed")
    show.tap("Menu")
    show.move("AC")
    assert show.screen == "GameScreen"


def test_a_still_screen_repaints_nothing(rehearse):
    show = rehearse("reed")
    assert show.shell.frame(show.now + 0.5, []) == []


def test_repainting_only_changes_gives_the_same_picture(rehearse):
    show = rehearse("reed", size=(1280, 720))
    show.tap("Menu")
    show.move("AC", "AB", "CA")
    show.press("m", "tab", "escape")
    show.move("BA")
    show.frame()
    patched = pygame.image.tobytes(show.shell.canvas.surface, "RGB")
    show.shell.canvas.forget_screen()
    show.shell.canvas.finish()
    assert pygame.image.tobytes(show.shell.canvas.surface, "RGB") == patched


def test_text_that_can_not_fit_is_reported(rehearse):
    canvas = Canvas(rehearse().shell.canvas.surface)
    canvas.text("far too many words for the room", canvas.box._replace(w=40, h=16))
    assert canvas.clipped == {"far too many words for the room"}


def test_on_the_map_every_move_is_one_step_long():
    box = Box(0, 0, 1 + 2 * MARGIN, 1)
    steps = [
        pygame.Vector2(place(box, position)).distance_to(place(box, after(position, move)))
        for position in all_positions(6)
        for move in legal_moves(position)
    ]
    assert steps == pytest.approx([1 / 63] * len(steps))


def test_the_clock_shows_tenths():
    assert [clock_face(seconds) for seconds in (0, 7.44, 59.96, 754.3)] == ["0:00.0", "0:07.4", "1:00.0", "12:34.3"]


def test_two_things_that_swap_order_are_repainted():
    canvas = Canvas(pygame.Surface((800, 480)))
    for colours in ((RED, GOLD), (GOLD, RED)):
        canvas.begin(0)
        for colour in colours:
            canvas.rect(Box(0, 0, 10, 10), colour)
        canvas.finish()
        assert canvas.surface.get_at((5, 5))[:3] == colours[-1]


def test_a_full_screen_picture_is_painted_once():
    canvas, painted = Canvas(pygame.Surface((800, 480))), []
    for x in range(3):
        canvas.begin(0)
        canvas.art(canvas.box._replace(x=x), painted.append)
        canvas.finish()
    assert len(painted) == 1


def test_a_part_keeps_its_picture_and_words_and_is_drawn_again_only_when_it_changes():
    canvas, drawn = Canvas(pygame.Surface((800, 480))), []

    def draw(canvas, colour):
        drawn.append(colour)
        canvas.rect(Box(0, 0, 10, 10), colour)
        canvas.text("words", Box(20, 0, 100, 40))

    for colour in (RED, RED, RED, GOLD):
        canvas.begin(0)
        canvas.text("before", Box(200, 0, 100, 40))
        canvas.part(draw, colour)
        canvas.finish()
        assert canvas.surface.get_at((5, 5))[:3] == colour and canvas.texts == ["before", "words"]
    assert drawn == [RED, GOLD]


def test_a_foul_is_shown_whatever_screen_is_open(rehearse):
    show = rehearse("reed")
    show.tap("Viva")
    show.move("AC", "AC")
    assert "Big lid on a small one" in show.words and any(cue[2] for cue in show.cues)

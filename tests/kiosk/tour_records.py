"""A walk through every translated score, investigation and stopwatch screen, with something on each."""

from dataclasses import replace
from random import Random

import pygame

from exhibit import language
from exhibit.game.attempt import Source
from exhibit.kiosk.screen import Route
from exhibit.logbook import Trial
from exhibit.logbook.investigation import READY, Words
from tests.logbook.scenes import add_import, correct, game, made_up_trials, plan_of, timed
from tools.games import add_game

PEOPLE = ("Ada", "Ben", "Zoe", "DEV", "ELI")


def go(show, route):
    show.kiosk.nav.home()
    show.kiosk.nav.dismiss()
    show.kiosk.nav.go(route)
    show.frame()


def tour(show, look=lambda name: None):
    """`look` is called with a name for each screen, while it is on show."""

    def visit(name, *labels, back=0):
        for label in labels:
            if language._(label) in show.labels:
                show.tap(label)
            else:  # a person, or a row that has no words of its own
                show.shell.canvas.targets[show.labels.index(label)].action()
                show.frame()
        look(name)
        show.kiosk.nav.dismiss()
        show.frame(pygame.Event(pygame.WINDOWEXPOSED))
        show.press(*["escape"] * back)

    for walk in (_scores, _planning, _results, _mending, _running, _stopwatch):
        walk(show, visit)
    show.kiosk.nav.home()
    show.frame()


def _scores(show, visit):
    go(show, Route.SCORES)
    visit("no-scores")
    source = Source.SIMULATED if show.station.snapshot.simulated else Source.SENSED
    add_game(show.logbook, timed(3, 9, 7), "Ben")
    add_game(show.logbook, game(3, 30, source=source, rule="clockwise", hinted=True), "Ben")
    for seconds, name in ((9.1, "Ada"), (11, ""), (12.5, "Zoe")):
        add_game(show.logbook, game(3, seconds, source=source, move_count=9 if name == "Zoe" else 7), name)
    go(show, Route.SCORES)
    visit("scores")
    visit("variants", "Game", back=1)


def _planning(show, visit):
    go(show, Route.INVESTIGATION)
    visit("designs")
    visit("own-idea", "My own idea", back=1)
    visit("no-words", "Hand")
    visit("prediction", "My prediction", back=1)
    visit("no-people", "Run the trials")
    visit("nobody", "People")
    visit("no-changes", "Undo", back=1)
    visit("no-trials", "Trials")
    visit("no-results", "Results")
    show.logbook.save_investigation(replace(READY[1], people=PEOPLE))
    go(show, Route.PROJECTS)
    visit("projects")
    visit("new-project", "Start a new project")


def _results(show, visit):
    words = Words("Zoe", "IS ONE HAND QUICKER?", "THE LEFT WILL BE SLOWER, AS WE ALL WRITE WITH THE RIGHT. " * 5)
    lids, hand, tip, talking = (replace(design, people=PEOPLE, words=words) for design in READY)
    worlds = {
        "growth": (lids, lambda trials: trials),
        "luck": (tip := replace(tip, people=(*PEOPLE, "FLO", "GUS", "HAL")), lambda trials: trials),
        "unfair": (talking, lambda trials: sorted(trials, key=lambda entry: entry.trial)),
        "difference": (replace(hand, rounds=3), lambda trials: trials[:-4]),
    }
    for name, (plan, arranged) in worlds.items():
        show.logbook.save_investigation(plan)
        trials = arranged(made_up_trials(plan, Random(2), "Left hand", effect=1.4))
        add_import(show.logbook, "SHEET.CSV", [replace(entry, uid=name + entry.uid) for entry in trials])
        go(show, Route.INVESTIGATION)
        visit(name)
        if plan is tip:
            visit("groups", "People")
            visit("group", "P1", back=1)
    visit("words", "My words")
    visit("plan", "Plan")
    for label in ("The thing to change", "The ways to try", "Each person tries"):
        visit(label, label, back=1)
    visit("people", "People")
    visit("add", "Add a person", back=1)
    visit("merge", "P2", "The same person as…", back=1)
    visit("forget", "P1", "Forget this person", back=1)
    visit("writing", "My words", "My prediction", back=1)


def _mending(show, visit):
    id = add_game(show.logbook, timed(3, 125, 7), "ADDA", Trial("Hand", "Left hand"))
    correct(show.logbook, id, attempt=timed(3, 12.5, 7), person="", name="Ada")
    for text in ("IT WAS THE LEFT.", "IT WAS LUCK."):
        show.logbook.write_words(plan_of(show.logbook).id, "conclusion", text)
    show.logbook.leave_out(id, "THE PHONE RANG")
    go(show, Route.INVESTIGATION)
    visit("one-left-out")
    visit("trials", "Trials")
    visit("mend", f"Game {id}")
    for label in ("Name", "Condition", "Lids", "Moves", "Time"):
        visit(label, label, back=1)
    visit("mended", "Count it again")
    visit("reason", "Leave it out", back=2)
    visit("order", "Who went first", back=1)
    visit("type-in", "Type one in", back=1)
    visit("undo", "Undo")
    show.shell.canvas.targets[2].action()
    show.frame()
    visit("confirm-undo", back=1)
    go(show, Route.PROJECTS)
    visit("all-projects", "Remove")
    visit("start-again", "Start again for next year")
    visit("type-to-clear", "Clear it all", back=1)


def _running(show, visit):
    plan = replace(READY[2], variable="TIP", people=("Ada",), sizes=(3,), rounds=2, groups=(("Ada", "With the tip"),))
    show.logbook.save_investigation(plan)
    go(show, Route.INVESTIGATION)
    show.tap("Run the trials")
    show.wait(2)
    visit("run-practice")
    visit("run", "Skip the practice")
    visit("who", "Someone else first", back=1)
    show.wait(3)
    show.solve()
    show.wait(2)
    visit("run-tip")
    show.move("AB" if show.view.start_peg == 0 else "CB")
    visit("run-playing")
    show.move("BA" if show.view.start_peg == 0 else "BC")
    show.wait(2)
    visit("run-by-hand", "Use the stopwatch")


def _stopwatch(show, visit):
    go(show, Route.STOPWATCH)
    visit("stopwatch")
    show.tap("Start")
    show.wait(0.6)
    visit("too-quick", "Stop")
    show.tap("Start")
    show.skip(8)
    visit("running")
    visit("counting", *["Count a move"] * 8)
    visit("stopped", "Stop")
    show.tap("Not finished")

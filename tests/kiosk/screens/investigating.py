"""Plans and steps that the tests of the student's screens share."""

from dataclasses import replace

from exhibit.investigation.findings import current_findings
from exhibit.kiosk.screen import Route
from exhibit.logbook.investigation import READY
from tests.kiosk.tour_records import go

LIDS, HAND, TIP, _ = (replace(design, people=("Ada", "Ben"), sizes=(3,)) for design in READY)


def enter(show, text):
    show.press(*("space" if letter == " " else letter for letter in text), "return")


def found(show):
    return show.logbook.read(current_findings)


def open_investigation(show, plan, *labels):
    show.logbook.save_investigation(plan)
    go(show, Route.INVESTIGATION)
    show.tap(*labels)
    show.wait(1)


def time_by_hand(show, seconds):
    show.tap("Start")
    show.skip(seconds - 1)
    show.tap("Stop")

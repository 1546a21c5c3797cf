"""The service screen."""

from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import replace

from exhibit.config import NO_SENSOR, save_settings
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.screens.records.manage import ManageScreen
from exhibit.kiosk.theme import HEADING
from exhibit.kiosk.widgets import Action, Item, button, headline, menu

from . import chores
from .base import ServicePage
from .calibrate import CalibrateScreen
from .choose_sensor import ChooseSensorScreen
from .diagnosis import DiagnosisScreen
from .plots import PlotsScreen
from .signals import SignalsScreen


class ServiceScreen(ServicePage):
    title = "Service"

    def draw(self, canvas: Canvas, box: Box) -> None:
        kiosk, sensor = self.kiosk, self.kiosk.settings.sensor
        recalibrate = None if sensor == NO_SENSOR else kiosk.opener(partial(CalibrateScreen, sensor=sensor))
        items = [
            Item("Diagnosis", "What is wrong, and the cure", kiosk.opener(DiagnosisScreen)),
            Item("Live sensors", "Watch each peg's readings", kiosk.opener(PlotsScreen)),
            Item("Lights and buzzer", "Try each one", kiosk.opener(SignalsScreen)),
            Item("Unmute" if kiosk.settings.mute else "Mute", "The buzzer and speaker", self._toggle_mute),
            Item("Change sensor", "Set up another kind of board", kiosk.opener(ChooseSensorScreen)),
            Item("Recalibrate", "After changing a lid or a peg", recalibrate),
            Item("Save readings", "The last ten minutes", self._chore(self._save_readings)),
            Item("Logbook", "Events, hiding, and copying to USB", kiosk.opener(ManageScreen)),
            Item("Load questions", "For the viva, from USB", self._chore(partial(chores.load_questions, kiosk.folder))),
            Item("Shut down", "Before switching off", kiosk.opener(ShutDownScreen)),
        ]
        menu(canvas, box, items, 4)

    def _chore(self, job: Callable[[], str]) -> Action | None:
        return None if self.kiosk.busy else partial(self.kiosk.in_background, job, self.kiosk.say)

    def _save_readings(self) -> str:
        station = self.kiosk.station
        return chores.save_readings(self.kiosk.folder, station.tape.since(float("-inf")), station.calibration)

    def _toggle_mute(self) -> None:
        kiosk = self.kiosk
        settings = replace(kiosk.settings, mute=not kiosk.settings.mute)
        kiosk.setup = kiosk.setup._replace(settings=settings)
        kiosk.station.set_settings(settings)
        if not kiosk.setup.problem:  # or these may be the defaults, standing in for a file that needs mending
            kiosk.in_background(partial(save_settings, settings, kiosk.folder.settings))


class ShutDownScreen(ServicePage):
    title = "Shut down"

    def draw(self, canvas: Canvas, box: Box) -> None:
        kiosk = self.kiosk
        top, buttons = box.inset(90, 90).cut_top(80, 30)
        what = "Switch the exhibit off?" if kiosk.locked else "Close the exhibit?"
        headline(canvas, top, what, "Every result is already saved.")
        stay, go = buttons.columns(2, 20)
        button(canvas, "Keep it on", stay, kiosk.back, size=HEADING)
        button(canvas, "Shut down", go, self._shut_down, lit=True, size=HEADING)

    def _shut_down(self) -> None:
        if self.kiosk.locked:
            self.kiosk.in_background(chores.power_off, self.kiosk.say)
        else:  # somebody's own computer, which is not ours to switch off
            pygame.event.post(pygame.Event(pygame.QUIT))

"""Runs the screens: chooses which is on show, and draws it when something has changed."""

import logging
from pathlib import Path

import pygame

from exhibit.game import Phase, Refereeing, Stillness
from exhibit.kiosk import Route, Screen
from exhibit.kiosk.drawing import Canvas
from exhibit.kiosk.voice import lines
from exhibit.station.snapshot import Snapshot

from .chrome import content_box, draw_chrome
from .controls import Controls
from .routes import Kiosk, open_file

INVITATION_SECONDS = 600  # between spoken invitations: the next stand has to listen to them all day
RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


class Shell:
    def __init__(self, kiosk: Kiosk, surface: pygame.Surface) -> None:
        self.kiosk, self.canvas = kiosk, Canvas(surface)
        self.controls = Controls(kiosk.nav, kiosk.live, self._wake)
        self.touched = kiosk.nav.now  # when anyone last touched the screen or a lid
        self._screen_touched = self._last_result = kiosk.nav.now
        self._nav, self._live = kiosk.nav, kiosk.live
        self._next_invitation = kiosk.nav.now
        self._home = self._home_route()
        self._nav.screens.insert(0, self._nav.build(self._home))
        self._drawn: Screen | None = None
        self._refereeing = Refereeing.GAMES
        self._stale = True

    @property
    def _screen(self) -> Screen:
        return self._nav.screens[-1]

    @property
    def _in_charge(self) -> Screen:
        """The screen that decides what moving a lid does."""
        return next(screen for screen in reversed(self._nav.screens) if not screen.pops_up)

    def frame(self, now: float, events: list[pygame.Event]) -> list[pygame.Rect]:
        """Handle the events, redraw if anything is due, and return the parts of the surface that changed."""
        self._nav.now = now
        try:
            self._follow(self._live.station.snapshot)
            for event in events:
                self._handle(event)
            self._stale |= self.kiosk.jobs.collect()
            self.controls.watch_corner()
            self._choose_home()
            if now - self.touched >= self._screen.idle_after(self.kiosk.setups.settings.timing):
                self._go_idle()
            self._tell_referee()
            self._speak()
            if not self._stale and now < self.canvas.next_change and self._drawn is self._screen:
                return []
            self._describe()
        except Exception:
            self._recover()
        return self.canvas.finish()

    def _recover(self) -> None:
        log.exception("A screen failed, so the kiosk is going back to its home screen")
        self._nav.close_all()
        self._nav.open(self._nav.build(self._home))
        if self._live.station.calibration is None:  # set-up was part way through
            self.kiosk.setups.use_usual_board()
        self.canvas.begin(self._nav.now)
        self.canvas.animate(RETRY_SECONDS)  # not at once: if it fails again, the log must not flood
        self._drawn, self._stale = self._screen, False

    def _describe(self) -> None:
        updated = None
        while updated is not self._screen:  # an update may open or close a screen
            updated = self._screen
            updated.update(self._nav.now)
        canvas, screen = self.canvas, self._screen
        if screen is not self._drawn:
            self.controls.focus = None
        self._drawn, self._stale = screen, False
        canvas.begin(self._nav.now)
        screen.draw(canvas, canvas.box.inset(16) if screen.full_screen else content_box(canvas))
        if not screen.full_screen:
            draw_chrome(canvas, self.kiosk)
        self.controls.draw_focus(canvas)

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self.canvas.forget_screen()
            self._stale = True
        elif event.type == pygame.DROPFILE:
            self._wake()
            open_file(self.kiosk, Path(event.file))
        else:
            self.controls.handle(event, self.canvas)

    def _wake(self) -> Canvas:
        """Note a touch, and return the canvas with its targets up to date, as two taps can arrive in one frame."""
        if self._stale or self._drawn is not self._screen:
            self._describe()
        self.touched = self._screen_touched = self._nav.now
        self._stale = True
        self._live.station.nudge()
        return self.canvas

    def _follow(self, snapshot: Snapshot) -> None:
        before = self._live.snapshot
        if snapshot is before:
            return
        self._live.follow(snapshot)
        self._stale = True
        view, result = snapshot.view, snapshot.result
        if view.began is not None and before.view.began is None:
            self._nav.dismiss()  # a notice would cover the lids
            if self._is_forgotten_help():
                self._nav.home()
        if view.steps != before.view.steps and view.stillness is Stillness.ACTIVE:
            self._lids_moved(snapshot)
        if view is not before.view:
            self.kiosk.voice.follow(before.view, view, snapshot.simulated)
            arrived = before.view.stillness is Stillness.GONE and view.stillness is Stillness.ACTIVE
            if arrived and len(self._nav.screens) == 1 and not (view.hint or view.repair):
                self.kiosk.voice.say(lines.briefing(view, snapshot.simulated), outlasts_moves=True)
        if result and not (before.result and before.result.attempt is result.attempt):
            self._last_result = self._nav.now
            self.kiosk.visit.finish(result.attempt)
            self.kiosk.voice.say(lines.about_result(result.attempt, self.kiosk.visit.match))
            self._show_result()

    def _is_forgotten_help(self) -> bool:
        """Whether a lesson's reader has gone. Left open, it would mark the whole queue's games as hinted."""
        untouched = self._nav.now - self._screen_touched
        has_served = self._last_result > self._screen_touched
        return self._in_charge.helps and (has_served or untouched >= self.kiosk.setups.settings.timing.abandon)

    def _lids_moved(self, snapshot: Snapshot) -> None:
        view, screen = snapshot.view, self._in_charge
        if screen.refereeing is not Refereeing.NOTHING:  # a service screen left open must not swallow the day's games
            self.touched = self._nav.now
        playing = view.phase in (Phase.PLAYING, Phase.ARRANGING) or view.repair or snapshot.saving
        if playing and not screen.uses_lids:
            self._nav.home()
        else:
            self._screen.lids_moved()

    def _show_result(self) -> None:
        if not self._in_charge.uses_lids:
            self._nav.home()
        if len(self._nav.screens) == 1 or self._screen.shows_results:
            self._nav.go(Route.RESULT)

    def _home_route(self) -> Route:
        if self._live.snapshot.problem:
            return Route.TROUBLE
        return Route.STOPWATCH if self.kiosk.setups.hand_timed else Route.GAME

    def _choose_home(self) -> None:
        if (route := self._home_route()) is not self._home:
            if self._screen.full_screen:
                self._nav.home()
            self._nav.screens[0].leave()
            self._home, self._nav.screens[0] = route, self._nav.build(route)

    def _go_idle(self) -> None:
        """Forget the visitor, and show the idle screen."""
        kiosk = self.kiosk
        self.touched, self._stale = self._nav.now, True
        was_idle = self._screen.route is Route.IDLE  # if so, its tower and its turns carry on
        if not was_idle:
            self._nav.home()
        kiosk.visit.forget()
        kiosk.languages.choose(kiosk.languages.default)
        kiosk.voice.describing = False
        if kiosk.setups.standing_in:
            kiosk.setups.use_usual_board()
        if self._home is not Route.TROUBLE:
            if not was_idle:
                self._nav.go(Route.IDLE)
            if self._nav.now >= self._next_invitation:
                self._next_invitation = self._nav.now + INVITATION_SECONDS
                kiosk.voice.say([lines.plain("invitation")])

    def _tell_referee(self) -> None:
        screen, view, station = self._in_charge, self._live.view, self._live.station
        if screen.refereeing is not self._refereeing:
            self._refereeing = screen.refereeing
            station.set_refereeing(screen.refereeing)
        if screen.helps and view.phase is Phase.PLAYING:
            station.mark_hinted()
        stuck = view.phase is Phase.PLAYING and view.stillness is Stillness.OFFER_HINT
        if self.kiosk.voice.describing and stuck and not view.hint:  # a player who can't see can't find the button
            station.hint()

    def _speak(self) -> None:
        kiosk, buzzing = self.kiosk, self._live.snapshot.cue.tone is not None
        kiosk.voice.update(kiosk.languages.current.code, kiosk.setups.settings.mute, buzzing)

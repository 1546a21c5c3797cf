"""Joins the parts and runs them: the screen on the main thread, the board on another."""

import logging
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pygame
from sdnotify import SystemdNotifier

from exhibit.clock import uptime
from exhibit.config import Config, DataFolder, calibration_beside
from exhibit.game import Cue
from exhibit.kiosk import Route
from exhibit.kiosk.drawing import Canvas
from exhibit.kiosk.jobs import DaemonWorker
from exhibit.kiosk.languages import Found, find_languages
from exhibit.kiosk.setups import DEFAULT_SIMULATION
from exhibit.kiosk.shell.display import Display, DisplayError
from exhibit.kiosk.shell.routes import Kiosk
from exhibit.kiosk.shell.shell import Shell
from exhibit.kiosk.voice.speaker import Speaker
from exhibit.logbook import Logbook
from exhibit.station.saver import Saver
from exhibit.station.station import Station
from exhibit.tracking.calibration.levels import save_calibration
from exhibit.tracking.readings.recording import RecordingWriter
from hardware.rig import Rig, open_rig
from hardware.wiring import Wiring

FRAME_SECONDS = 1 / 30
DOZING_FRAME_SECONDS = 0.1  # how often to look for a touch, once there has been none for a while
DOZE_AFTER_SECONDS = 3.0
STALL_SECONDS = 5.0
LOOK_AGAIN_SECONDS = 0.8
RECOVERY_SECONDS = 1.0
LOG_BYTES = 200_000

log = logging.getLogger(__name__)


class Options(NamedTuple):
    simulate: str | None = None
    lids: int = DEFAULT_SIMULATION[1]
    locked: bool = False
    record: Path | None = None


def assemble(
    folder: DataFolder,
    options: Options,
    writer: Executor,
    worker: Executor,
    speaker: Speaker,
    opener: Callable[[str, Wiring], Rig] = open_rig,
) -> Kiosk:
    """The whole exhibit, with no thread started and no device opened yet."""
    config, logbook = Config(folder), Logbook(folder.logbook)
    recorder = RecordingWriter(options.record.absolute()) if options.record else None
    station = Station(Saver(logbook, writer), opener, recorder, config=config)
    kiosk = Kiosk(config, station, logbook, worker, speaker)
    setups = kiosk.setups
    setups.locked = options.locked
    if options.simulate or setups.unconfigured:
        setups.simulation = options.simulate or DEFAULT_SIMULATION[0], options.lids
    setups.use_usual_board()
    if options.locked and setups.unconfigured and not options.simulate:
        kiosk.nav.go(Route.SETUP)
    if problem := setups.setup.problem:
        log.error("%s", problem)
        if options.simulate:
            kiosk.nav.say(problem)
    return kiosk


def finish_starting(kiosk: Kiosk) -> None:
    """What can wait until the first frame is up."""
    setups = kiosk.setups

    def offer(found: Found) -> None:
        kiosk.languages.offer(found.languages, setups.settings.language)
        for problem in found.problems:
            log.warning("%s", problem)
            kiosk.nav.say(problem)

    kiosk.guard.ask_at_start(kiosk.jobs, kiosk.logbook)
    kiosk.jobs.run(lambda: find_languages(setups.folder.path / "languages", setups.settings.language), offer)
    kiosk.jobs.run(setups.config.write_first_files)


def log_to_file(path: Path) -> None:
    """So that Save a report can carry the log away from a Pi with no network."""
    from logging.handlers import RotatingFileHandler

    with suppress(OSError):  # a read-only disk has its own warning
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(path, maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        logging.getLogger().addHandler(handler)
        logging.raiseExceptions = False  # nor must a full one print a traceback for each line


class App:
    def __init__(self, folder: DataFolder, options: Options) -> None:
        self._writer, self._speaker = ThreadPoolExecutor(1, "logbook"), Speaker()
        self.kiosk = assemble(folder, options, self._writer, DaemonWorker(), self._speaker)
        self.running = True
        self._station = self.kiosk.live.station
        self._record = options.record and options.record.absolute()
        self._news = threading.Event()
        self._sensing = threading.Thread(target=self._sense, name="sensing", daemon=True)
        self._systemd = SystemdNotifier()
        self._sensed_at = self._fed_at = uptime()

    def run(self) -> None:
        for stop in (signal.SIGTERM, signal.SIGINT):  # before SDL can turn them into a QUIT, which a kiosk ignores
            signal.signal(stop, lambda *_: setattr(self, "running", False))
        sys.setswitchinterval(0.0003)  # so that drawing can't keep the buzzer waiting
        self._systemd.notify("READY=1")
        try:
            if display := self._wait_for_display():
                self._show(display)
        finally:
            self._close()

    def _wait_for_display(self) -> Display | None:
        """Blink the red LEDs meanwhile, so that a blind exhibit never looks healthy."""
        setups, reported = self.kiosk.setups, ""
        while self.running:
            try:
                return Display(setups.locked, setups.settings.rotate)
            except DisplayError as error:
                self._start_sensing()
                if str(error) != reported:
                    reported = str(error)
                    log.error("%s", error)
                    self._systemd.notify(f"STATUS={error}")
            self._station.override(Cue(red=(True, True, True)), LOOK_AGAIN_SECONDS / 2)
            time.sleep(LOOK_AGAIN_SECONDS)
            self._feed_watchdog(uptime())
        return None

    def _show(self, display: Display) -> None:
        kiosk = self.kiosk
        kiosk.nav.now = uptime()
        shell = Shell(kiosk, display.surface)
        display.present(shell.frame(kiosk.nav.now, []))
        self._start_sensing()
        finish_starting(kiosk)
        self._systemd.notify("STATUS=Running")
        while self.running:
            now, events = uptime(), display.events()
            for event in events:
                if event.type == pygame.QUIT and not kiosk.setups.locked:
                    self.running = False
                elif event.type == pygame.WINDOWSIZECHANGED:
                    shell.canvas = Canvas(display.surface)
            snapshot = self._station.snapshot
            self._speaker.play_tone(None if snapshot.has_buzzer else snapshot.cue.tone, snapshot.cue.soft)
            display.present(shell.frame(now, events))
            display.take_text(kiosk.nav.screens[-1].takes_text)
            self._feed_watchdog(now)
            self._news.wait(_next_frame(shell, now) - uptime())
            self._news.clear()

    def _start_sensing(self) -> None:
        if not self._sensing.is_alive():
            log_to_file(self.kiosk.setups.folder.log)  # not sooner, as it is slow to load
            self._sensing.start()

    def _sense(self) -> None:
        station = self._station
        while self.running:
            now = uptime()
            try:
                if station.step(now):
                    self._news.set()
                self._sensed_at, period = now, station.period
            except Exception as error:
                log.exception("Sensing failed, so the board is being opened afresh")
                station.recover(error)
                self._news.set()
                period = RECOVERY_SECONDS
            station.sleep(max(0.0, now + period - uptime()))

    def _feed_watchdog(self, now: float) -> None:
        """From the screen's loop, and only while sensing is alive too: a stall in either starves it."""
        if now - self._fed_at >= 1 and now - self._sensed_at < STALL_SECONDS:
            self._fed_at = now
            self._systemd.notify("WATCHDOG=1")

    def _close(self) -> None:
        self.running = False
        self._systemd.notify("STOPPING=1")
        if self._sensing.is_alive():
            self._sensing.join(1.1)
        self.kiosk.nav.close_all()  # a running stopwatch logs itself as it closes
        try:
            self._station.close()
        except Exception:  # the results still have to reach the disk
            log.exception("The board could not be closed")
        if self._record and (calibration := self._station.calibration):
            self._writer.submit(save_calibration, calibration, calibration_beside(self._record))
        self._writer.shutdown()
        self.kiosk.jobs.wait(1.0)  # a name or a setting may be on its way to the disk
        self.kiosk.logbook.close()
        pygame.quit()


def _next_frame(shell: Shell, now: float) -> float:
    """News from the board ends the wait sooner."""
    dozing = now - shell.touched > DOZE_AFTER_SECONDS
    latest = now + (DOZING_FRAME_SECONDS if dozing else FRAME_SECONDS)
    return max(now + FRAME_SECONDS, min(latest, shell.canvas.next_change))

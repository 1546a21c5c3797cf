"""`hanoi check`, on screen."""

from exhibit.config import NO_SENSOR
from exhibit.kiosk import icons
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.screen import Kiosk
from exhibit.kiosk.theme import BODY, BUTTON_HEIGHT, GREEN, MUTED, PAPER, RED, SMALL
from exhibit.kiosk.widgets import button, panel, stepper
from exhibit.station.diagnosis import LISTEN_SECONDS, diagnose_computer, diagnose_sensor
from exhibit.words import counted
from hardware.checks import Finding

from .base import ServicePage

ROWS = 4


class DiagnosisScreen(ServicePage):
    title = "Diagnosis"

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self._findings: list[Finding] = []
        self._page = 1
        self._examine()

    def draw(self, canvas: Canvas, box: Box) -> None:
        foot, box = box.cut_bottom(BUTTON_HEIGHT)
        for row, finding in zip(box.rows(ROWS, 6), self._findings[(self._page - 1) * ROWS :], strict=False):
            mark, row = panel(canvas, row).inset(0, -7).cut_left(26)
            name, words = row.cut_left(120, 6)
            canvas.art(Box.around(mark.centre, 26, 26), *((icons.tick, GREEN) if finding.ok else (icons.cross, RED)))
            canvas.text(finding.name, name, BODY, bold=True)
            canvas.text(f"{finding.detail} {finding.cure}", words, SMALL + 1, MUTED if finding.ok else PAPER)
        verdict, pager, again = foot.columns(3)
        if self._findings:
            failed, pages = sum(not finding.ok for finding in self._findings), -(-len(self._findings) // ROWS)
            summary = f"{counted(failed, 'thing')} to mend" if failed else "All is well"
            canvas.text(summary, verdict, BODY + 4, RED if failed else GREEN, bold=True)
            stepper(canvas, pager, f"Page {self._page} of {pages}", self._page, range(1, pages + 1), self._turn_to)
        button(canvas, "Check again", again.cut_right(170)[0], self._examine, "return")

    def _turn_to(self, page: int) -> None:
        self._page = page

    def _examine(self) -> None:
        kiosk, snapshot = self.kiosk, self.kiosk.snapshot
        sensor = snapshot.sensor or NO_SENSOR

        def examine() -> list[Finding]:
            findings = diagnose_computer(kiosk.folder, kiosk.setup, NO_SENSOR if snapshot.simulated else sensor)
            if sensor != NO_SENSOR:
                readings = list(kiosk.station.tape.since(kiosk.now - LISTEN_SECONDS))
                calibration = None if snapshot.simulated else kiosk.setup.calibration
                findings += diagnose_sensor(sensor, readings, snapshot.problem, calibration)
            return findings

        kiosk.in_background(examine, self._show)

    def _show(self, findings: list[Finding]) -> None:
        self._findings, self._page = sorted(findings, key=lambda finding: finding.ok), 1

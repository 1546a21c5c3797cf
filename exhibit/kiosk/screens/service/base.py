"""What the service screens share."""

from exhibit.config import Timing
from exhibit.game.referee import Refereeing
from exhibit.kiosk.screen import Screen

IDLE_SECONDS = 300


class ServicePage(Screen):
    """Whoever is here is handling the lids to test them, and may be away at the wiring for a while."""

    translated = False
    uses_lids = True
    refereeing = Refereeing.NOTHING

    def idle_after(self, timing: Timing) -> float:
        return IDLE_SECONDS

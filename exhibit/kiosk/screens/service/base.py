"""What the service screens share."""

from exhibit.kiosk.screen import Screen

PATIENCE_SECONDS = 300


class ServicePage(Screen):
    """Whoever is here is handling the lids to test them, and may be away at the wiring for a while."""

    uses_lids = True
    refereed = False

    @property
    def patience(self) -> float:
        return PATIENCE_SECONDS

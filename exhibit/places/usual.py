"""Which place this computer keeps its user's files in."""

import sys

from hardware.machine import is_raspberry_pi

from .laptop import Laptop
from .place import Place
from .stick import Stick


def usual_place(installed: bool) -> Place:
    """An installed exhibit has no desktop to reach its folders from."""
    return Stick() if is_raspberry_pi() or (installed and sys.platform == "linux") else Laptop()

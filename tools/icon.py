"""Draws the exhibit's icon for the window, and for each system's shortcut: `python -m tools.icon`."""

from pathlib import Path

from PIL import Image, ImageDraw

from exhibit.kiosk.drawing.theme import LID_COLOURS, PANEL, PENCIL, WOOD

ROOT = Path(__file__).parent.parent


def draw_icon() -> Image.Image:
    icon = Image.new("RGBA", (1024, 1024))
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((32, 32, 992, 992), 200, PANEL)
    pen.rounded_rectangle((480, 150, 544, 800), 32, PENCIL)
    pen.rounded_rectangle((130, 790, 894, 860), 30, WOOD)
    for place, colour in enumerate(LID_COLOURS[:3]):
        half, top = 150 + 95 * place, 310 + 160 * place
        pen.rounded_rectangle((512 - half, top, 512 + half, top + 144), 56, colour)
    return icon


if __name__ == "__main__":
    icon = draw_icon()
    icon.save(ROOT / "start/setup/icon.ico", sizes=[(size, size) for size in (16, 32, 48, 256)])
    icon.save(ROOT / "start/setup/icon.icns")
    icon.resize((128, 128), Image.Resampling.LANCZOS).save(ROOT / "exhibit/kiosk/shell/icon.png")

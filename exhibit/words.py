"""Numbers, as the screen, the terminal and the report all write them."""

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def power(base: int, exponent: int) -> str:
    return f"{base}{str(exponent).translate(SUPERSCRIPTS)}"


def clock_face(seconds: float) -> str:
    """Such as 0:07.4."""
    minutes, tenths = divmod(round(max(seconds, 0) * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"

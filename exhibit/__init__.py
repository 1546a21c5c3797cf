"""The Tower of Hanoi exhibit."""

__version__ = "1.2.0"

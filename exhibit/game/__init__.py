"""Positions in, attempts out: the referee, the coach, and what the LEDs and buzzer say. Internal."""

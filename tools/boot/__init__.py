"""The installed exhibit on an emulated computer, from power-on to the wall switch."""

"""What runs the screens: the window, taps and keys, the bars, and the table of routes."""

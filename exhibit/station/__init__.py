"""The sensing thread: it owns the board, the tracker and the referee. Internal."""

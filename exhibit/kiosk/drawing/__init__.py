"""The canvas, and the shapes, lettering and buttons that go on it."""

"""One layout and one palette, for still figures and widgets alike."""

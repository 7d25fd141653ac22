"""Trees to trace by hand: on the page, and as printed worksheets."""

"""nbgrader reads this when it is run in this folder."""

c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "minimax"
c.ExecutePreprocessor.timeout = 120  # Seconds a cell, after which its points are lost.
c.ClearSolutions.code_stub = {
    "python": "# Your answer goes here, in place of the next line.\nraise NotImplementedError"
}

"""One grader marks typed weights, for `check`, for the quiz and for the web player."""

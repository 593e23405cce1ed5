"""The grader for typed weights, shared by `check`, the quiz and the web player."""

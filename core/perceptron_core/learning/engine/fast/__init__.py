"""Fast execution of long runs. A `Scanner` makes many visits at once, and `search` drives it."""

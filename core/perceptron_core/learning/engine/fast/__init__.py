"""Fast execution of long runs.

A `Scanner` makes many visits at once in compiled floating-point code. `search` calls it repeatedly,
and uses exact arithmetic for any visit whose score is too close to 0.
"""

"""Makes long runs quickly. A `Scanner` goes through many visits at once, and `search` drives it."""

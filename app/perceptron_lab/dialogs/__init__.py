"""Questions to the user. None of them blocks: each answers through a callback."""

"""Counts, written for people."""


def counted(count: int, noun: str) -> str:
    """'1 update', '2,000 updates'."""
    return f"{count:,} {noun}" + ("s" if count != 1 else "")

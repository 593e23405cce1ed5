"""Dialogs. None of them blocks: each returns its answer through a callback."""

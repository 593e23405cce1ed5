"""This package reads tables, writes points and predictions, and does both for labs."""

"""The views that can go on the stage, and their `table`."""

"""The views that the main window can show, and the `table` that lists them."""

"""The lesson pane, the page editor, slides, the web player and homework."""

"""Problem sheets, marking a class, and checking one answer."""

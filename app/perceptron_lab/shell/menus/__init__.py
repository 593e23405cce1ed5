"""The commands and their shortcuts, with one module for each menu or bar."""

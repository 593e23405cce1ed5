"""Every command with its shortcut, in one file for each menu or bar."""

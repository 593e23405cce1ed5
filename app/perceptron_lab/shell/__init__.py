"""The window, its menus and its layout."""

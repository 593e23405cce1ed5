"""The open files: where they came from, what is unsaved, and their recovery copies."""

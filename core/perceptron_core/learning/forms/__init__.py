"""The learning algorithms. To add one, write a module like `winnow` and list it in `table`."""

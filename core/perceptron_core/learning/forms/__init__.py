"""This package has the forms. A new one is a file like `winnow`, and a row of `table`."""

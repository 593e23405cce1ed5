"""The forms of the perceptron. A new one is a file like `winnow`, and a row of `table`."""

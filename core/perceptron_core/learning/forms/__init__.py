"""The forms of the perceptron. Start with `primal`. A new one is a file, and a row of `table`."""

"""The window and the command line of Perceptron Lab."""

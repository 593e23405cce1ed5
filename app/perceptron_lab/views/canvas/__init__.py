"""The picture of the points, the decision boundary and w, and the gestures that edit it."""

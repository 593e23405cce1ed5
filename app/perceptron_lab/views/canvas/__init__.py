"""The picture of the points, the line and w, and the gestures that edit it."""

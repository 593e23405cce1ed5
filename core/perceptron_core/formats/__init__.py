"""Files: tables and LIBSVM in; the trace, points and predictions out; labs both ways."""

"""Files: tables in, points and predictions out, labs both ways."""

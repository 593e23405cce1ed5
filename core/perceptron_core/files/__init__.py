"""Reading of tables, writing of points and predictions, and reading and writing of labs."""

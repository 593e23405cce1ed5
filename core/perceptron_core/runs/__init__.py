"""Labs (data with settings), their runs, and the numbers that are derived from a run."""

"""The engine, which runs the learning loop on a problem and records the trace."""

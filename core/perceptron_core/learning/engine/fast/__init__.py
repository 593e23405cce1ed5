"""Finds the updates of long runs with compiled code. It is never needed for a right result."""

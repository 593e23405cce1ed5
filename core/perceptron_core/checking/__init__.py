"""Checks a student's answer, and finds the convention that explains a different one."""

"""Basics that every layer needs: errors, limits, progress, and parsing of typed values."""

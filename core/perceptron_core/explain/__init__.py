"""Text about a run: its verdict, narration, derivation and glossary."""

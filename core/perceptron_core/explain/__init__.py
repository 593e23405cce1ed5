"""The words for a run: its verdict, narration, derivation and glossary."""

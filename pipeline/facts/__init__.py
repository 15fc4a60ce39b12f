"""The table of facts, and the rules that are derived from it."""

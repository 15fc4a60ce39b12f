"""Imports, rerolls and edits, laid over the sky."""

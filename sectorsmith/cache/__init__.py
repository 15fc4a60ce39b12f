"""The build's cache: what earlier runs made, and how a run tells which of it still holds."""

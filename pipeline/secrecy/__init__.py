"""The player's edition: a chart without its secrets."""

"""`serve`: the atlas with editing added. Every change is an edit of the campaign's own TOML."""

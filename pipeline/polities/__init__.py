"""Who holds each hex: the rolled polities, with imports and edits on top."""

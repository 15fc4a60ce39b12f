"""History as it is read and drawn: what the atlas, the vault, the book and the dossiers share."""

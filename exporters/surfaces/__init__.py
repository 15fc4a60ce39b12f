"""Pictures of a world: its hex map, and its globe."""

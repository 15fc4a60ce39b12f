"""Every planet, belt and moon as a place: its day, air, seas, people, secrets and description."""

"""What the seed and the rules alone put at each hex."""

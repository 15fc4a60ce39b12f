"""Animal encounter tables for living worlds, by chapter 13 of the Cepheus Engine SRD."""

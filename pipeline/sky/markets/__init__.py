"""Goods, prices, ports and freight, by chapters 6 and 7 of the Cepheus Engine SRD."""

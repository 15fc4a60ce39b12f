"""The powers of today, and a past that ends exactly at the map. `historian.py` shows the order."""

"""The surface of a planet or moon, rolled on demand. `rolling.py` shows the order of the steps."""

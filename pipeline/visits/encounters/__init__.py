"""The people of a visit: patrons, ships, rumours and news."""

"""What joins the worlds: routes, trade, owners and the jump graph."""

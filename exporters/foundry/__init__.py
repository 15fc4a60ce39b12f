"""Documents for Foundry VTT: scenes with pins, journals, and the macro that imports them."""

"""Drawing on the active page, pixel for pixel as GW-BASIC does."""

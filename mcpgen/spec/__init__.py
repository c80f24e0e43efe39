"""Text to data with positions, then to a checked, frozen `Spec`."""

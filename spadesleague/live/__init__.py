"""Tells open pages "this is now at version N". They fetch the rest through the usual checks."""

"""Other libraries' interfaces, on top of a store."""

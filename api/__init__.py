"""Every way in: wiring and translation only."""

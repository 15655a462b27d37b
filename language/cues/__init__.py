"""What the rules for changes and for requests to forget have in common."""

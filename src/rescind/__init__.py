"""Long-term memory for AI agents that can be traced, corrected and taken back."""

"""The screen on which an instructor or an assistant settles the review."""

"""From submissions to marks: whose each is, which answers count, and what they earn."""

"""What grading writes. All of it can be rebuilt."""

"""Expressions and their values."""

"""Plots: what an author declares, the shapes that it comes to, and those as SVG."""

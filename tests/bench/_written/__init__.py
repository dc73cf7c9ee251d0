"""What the benchmark of written rules needs."""

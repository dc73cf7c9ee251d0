"""The start window and the table window."""

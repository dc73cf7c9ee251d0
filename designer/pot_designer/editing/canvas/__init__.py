"""The table as the editor shows it, and the mouse's work on it."""

"""What a table's window gains while its rules are on. It knows no game: only gestures, and the standing."""

"""The parts of the table's benchmark."""

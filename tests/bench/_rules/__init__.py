"""The parts of the rules benchmark."""

"""The parts of `tests.bench wire`."""

"""Packages made from other programs' files. Each reader is a module with `read(path, choices)`."""

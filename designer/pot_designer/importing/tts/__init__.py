"""Tabletop Simulator's saves and saved objects."""

from pot_designer.importing.tts.save import read

__all__ = ["read"]

"""Draws the boards, men, tiles, dice and chips of the bundled packages."""

"""Runs games away from any window or server: checks them, searches them and reads their records."""

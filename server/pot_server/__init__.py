"""The POT server: connections and storage for many tables."""

"""The bundled games, and the sets of components that they share."""

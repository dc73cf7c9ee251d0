"""The editor: a document, and the parts of the window that show it."""

"""The editor of a card's layout."""

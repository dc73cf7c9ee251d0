"""The editor of written rules, which the designer and the host of a table share."""

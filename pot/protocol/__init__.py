"""What clients and servers say to each other, and the WebSocket that carries it."""

"""Tokens are kept only as their hashes, at a table and in a club."""

from hashlib import sha256


def hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()

"""TLS as bytes in and bytes out, so that it runs over a socket or inside another link."""

import ssl
from base64 import b32encode
from contextlib import suppress
from functools import cache
from hashlib import sha256

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.types import PublicKeyTypes
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from pot.protocol.invite import Endpoint

PINNED_NAME = "pinned.invalid"
"""The name that a client with a pin asks for, so that a server with a real certificate shows its own."""
RECORD = 1 << 14
"""The most that one record holds. OpenSSL's buffers never shrink, so they are given no more at a time."""
_CURVE = "prime256v1"
"""Every server has it, and with some builds of OpenSSL its handshake takes a seventh of X25519's time."""


class Cipher:
    """One end of a TLS link: a client's if it is given the name to ask for."""

    __slots__ = ("_in", "_out", "_tls", "ended", "ready")

    def __init__(self, context: ssl.SSLContext, name: str | None = None) -> None:
        self._in, self._out = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._in, self._out, name is None, name)
        self.ready = False
        """Whether the handshake is over."""
        self.ended = False

    @classmethod
    def to(cls, endpoint: Endpoint) -> "Cipher":
        """A client's end. With a pin it takes any certificate: compare `peer_key` before saying anything."""
        if endpoint.key:
            return cls(pinning(), PINNED_NAME)
        return cls(_trusting(ssl.get_default_verify_paths()), endpoint.host)

    @property
    def peer_key(self) -> str:
        try:
            return pin(x509.load_der_x509_certificate(self._tls.getpeercert(True) or b"").public_key())
        except Exception:  # There are many ways to be no certificate of ours, each with its own error.
            return ""

    def open(self, data: bytes) -> bytes:
        """What the peer said, as far as it has come. Raises SSLError."""
        if len(data) > RECORD:
            return b"".join([self.open(data[at : at + RECORD]) for at in range(0, len(data), RECORD)])
        if self.ended:
            return b""
        incoming, text = self._in, b""
        incoming.write(data)
        try:
            if not self.ready:
                self._tls.do_handshake()
                self.ready = True
            while incoming.pending:  # Asking spares an exception for each message.
                part = self._tls.read(RECORD)
                if not part:
                    self.ended = True
                    break
                text += part
        except ssl.SSLWantReadError:
            pass
        return text

    def seal(self, data: bytes) -> bytes:
        if len(data) > RECORD:
            return b"".join([self.seal(data[at : at + RECORD]) for at in range(0, len(data), RECORD)])
        self._tls.write(data)
        return self._out.read()

    def reply(self) -> bytes:
        """What TLS itself has to send: its part of the handshake, or an alert."""
        return self._out.read()

    def close(self) -> bytes:
        """The last bytes to send."""
        self.ended = True
        if self.ready:
            with suppress(ssl.SSLError):
                self._tls.unwrap()
        return self._out.read()


def public_bytes(key: PublicKeyTypes) -> bytes:
    return key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)


def pin(key: PublicKeyTypes) -> str:
    """130 bits of the key's hash: an impostor needs a second key with the same, not just any two."""
    return b32encode(sha256(public_bytes(key)).digest())[:26].decode().lower()


@cache
def pinning() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    context.set_ecdh_curve(_CURVE)
    return context


@cache
def _trusting(roots: ssl.DefaultVerifyPaths) -> ssl.SSLContext:
    """Kept for each place that the system's roots may be in, as they are slow to load."""
    import certifi  # Slow to load, and an invite with a pin has no use for it.

    context = ssl.create_default_context()
    # As installed, python.org's Python for macOS has no roots, and Windows has only those that it has needed.
    context.load_verify_locations(certifi.where())
    context.options |= ssl.OP_NO_RENEGOTIATION
    context.set_ecdh_curve(_CURVE)
    return context

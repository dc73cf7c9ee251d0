"""How a server proves who it is: by a key of its own that invites pin, or by a real certificate."""

import hmac
import logging
import ssl
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256

from pot.errors import PotError
from pot.protocol import tls
from pot.whole import replacing
from pot_server.database import Database
from pot_server.sql import Sql

KEY_FILE = "key.pem"
"""In the data folder. Every pinned invite depends on it."""
KEY_REMEDY = "With no backup, run `pot admin new-key`, and hand out new invites."

_log = logging.getLogger(__name__)


class OwnKey:
    """Made at the first start, and kept."""

    def __init__(self, folder: Path) -> None:
        path = folder / KEY_FILE
        try:
            if not path.exists():
                make_key(path)
            key = serialization.load_pem_private_key(path.read_bytes(), None)
            if not isinstance(key, ec.EllipticCurvePrivateKey):
                raise ValueError
            self.context = _context(path, path)
        except (ValueError, TypeError, ssl.SSLError) as error:
            raise PotError(
                f"The server's key in {path} is damaged. Restore a backup. {KEY_REMEDY}"
            ) from error
        except OSError as error:
            raise PotError(f"Cannot use {path}: {error.strerror}.") from error
        self._key = key
        self.pin = tls.pin(key.public_key())
        self.public = tls.public_bytes(key.public_key())

    def derive(self, purpose: str) -> str:
        """A secret that lasts as long as the key, and so needs no storing."""
        private = self._key.private_numbers().private_value
        return hmac.digest(str(private).encode(), purpose.encode(), "sha256").hex()[:32]

    def sign(self, words: bytes) -> bytes:
        return self._key.sign(words, ec.ECDSA(SHA256()))


def own_key(journals: Database) -> OwnKey:
    """From the data folder; or from a shared database, so that every process has the same pin."""
    if not journals.url:
        return OwnKey(journals.path.parent)

    def kept(sql: Sql) -> bytes:
        if not (pem := sql.execute("SELECT identity FROM server").fetchone()[0]):
            sql.execute("UPDATE server SET identity = ?", [pem := _new()])
        return bytes(pem)

    with TemporaryDirectory() as name:  # `ssl` reads keys only from files.
        (Path(name) / KEY_FILE).write_bytes(journals.now(kept))
        try:
            return OwnKey(Path(name))
        except PotError as error:
            raise PotError(f"The server's key in {journals.place} is damaged. Restore a backup.") from error


class Certificate:
    """One that clients' systems trust. Those who come with a pin are still shown the server's own key."""

    def __init__(self, chain: Path, key: Path, own: OwnKey) -> None:
        self._files = chain, key
        self._own = own
        self._seen = self._stamps()
        self._load()

    def refresh(self) -> None:
        """Take up a renewal. One that is faulty, or half written, leaves the last good one in use."""
        if (stamps := self._stamps()) != self._seen:
            self._seen = stamps
            try:
                self._load()
            except PotError as error:
                _log.warning("%s The earlier certificate stays in use.", error)

    def _load(self) -> None:
        chain, key = self._files
        try:
            context = _context(chain, key)
            extensions = x509.load_pem_x509_certificates(chain.read_bytes())[0].extensions
            names = extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        except (OSError, ValueError, x509.ExtensionNotFound) as error:
            cause = "they must be a PEM certificate that names a host, and its key with no password"
            if isinstance(error, OSError) and not isinstance(error, ssl.SSLError):
                cause = error.strerror or cause
            raise PotError(f"Cannot use the certificate {chain} with the key {key}: {cause}.") from error
        context.sni_callback = self._choose
        self.context = context
        hosts = [*names.get_values_for_type(x509.DNSName), *names.get_values_for_type(x509.IPAddress)]
        self.hosts = [host.lower() for host in map(str, hosts) if "*" not in host]

    def _choose(self, link: ssl.SSLObject | ssl.SSLSocket, name: str | None, context: object) -> None:
        if name == tls.PINNED_NAME:
            link.context = self._own.context

    def _stamps(self) -> list[tuple[int, ...]]:
        try:
            # On Windows, `st_ctime` is when a file was first made.
            stats = map(Path.stat, self._files)
            return [(stat.st_ino, stat.st_size, stat.st_ctime_ns, stat.st_mtime_ns) for stat in stats]
        except OSError:
            return []


def _context(chain: Path, key: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.options |= ssl.OP_NO_RENEGOTIATION
    context.num_tickets = 0  # No client of ours resumes a session.
    context.load_cert_chain(chain, key, password="")  # With none at all, OpenSSL would ask at the terminal.
    return context


def _new() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "POT")])
    always = datetime(2000, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), *always)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + builder.sign(key, SHA256()).public_bytes(pem)


def make_key(path: Path) -> None:
    with replacing(path, private=True) as file:
        file.write(_new())

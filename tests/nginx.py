"""A real nginx of the tests' own, on loopback, with a manual's configuration."""

import signal
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Self

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.postgres import claim_port, program
from tests.serving import eventually


def certify(folder: Path) -> Path:
    """Write a certificate for localhost and its key, and give the first."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=localhost")
    life = datetime.now(UTC) - timedelta(1), datetime.now(UTC) + timedelta(1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *life)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False)
    pem = serialization.Encoding.PEM
    (folder / "fullchain.pem").write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem))
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (folder / "privkey.pem").write_bytes(private)
    return folder / "fullchain.pem"


class Nginx:
    """Clients trust it once SSL_CERT_FILE names its `certificate`."""

    def __init__(self, folder: Path) -> None:
        self._program = program("nginx", Path("/usr/sbin"))
        self._folder = folder
        self._claim = claim_port()
        self.port: int = self._claim.getsockname()[1]
        self.certificate = certify(folder)
        self.process: subprocess.Popen | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self.process:
            self.process.terminate()
            self.process.wait(30)
        self._claim.close()

    @property
    def log(self) -> str:
        """Since the last `run`."""
        return (self._folder / "log").read_text()

    def run(self, configuration: str) -> None:
        """Start, or reload. Only the port, the paths and the number of workers are changed."""
        folder = self._folder
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        for theirs, ours in {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/ssl/games": str(folder),
            "worker_processes auto": "worker_processes 1",
            "http {": "http {" + "".join(f"{kind}_temp_path {kind};" for kind in kinds),
        }.items():
            configuration = configuration.replace(theirs, ours)
        (folder / "nginx.conf").write_text(f"daemon off; pid pid; error_log log notice; {configuration}")
        (folder / "log").write_text("")
        if self.process:
            self.process.send_signal(signal.SIGHUP)
            eventually(lambda: "gracefully shutting down" in self.log)
        else:
            self.process = subprocess.Popen([self._program, "-p", folder, "-c", "nginx.conf", "-e", "log"])
            eventually(lambda: (folder / "pid").exists() or self.process.poll())
            assert self.process.poll() is None, self.log

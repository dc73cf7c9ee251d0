"""Fetches a `.pot` file over HTTP or HTTPS."""

import urllib.request as web
from functools import partial
from http.client import HTTPException, HTTPResponse
from io import BufferedReader, RawIOBase
from socket import socket
from time import monotonic
from typing import IO, Any
from urllib.error import HTTPError, URLError

from pot.package.faults import refuse
from pot.package.limits import MAX_BYTES

PATIENCE = 8.0
"""Seconds of silence before giving up."""
DEADLINE = 300.0


class _Redirects(web.HTTPRedirectHandler):
    def redirect_request(
        self, req: web.Request, fp: IO[bytes], code: int, msg: str, headers: Any, newurl: str
    ) -> web.Request | None:
        # urllib would read the redirect's own body, however long.
        fp.close()
        if not newurl.lower().startswith(("http://", "https://")):
            raise URLError("it redirects to something other than http or https")
        return super().redirect_request(req, fp, code, msg, headers, newurl)


class _Timed(RawIOBase):
    """Watches the clock beneath http.client, which would wait for ever on headers that drip."""

    def __init__(self, stream: BufferedReader, deadline: float) -> None:
        self._stream = stream
        self._deadline = deadline

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if monotonic() > self._deadline:
            raise TimeoutError(f"it takes more than {DEADLINE:g} seconds")
        data = self._stream.read1(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._stream.close()
        super().close()


class _Response(HTTPResponse):
    def __init__(self, sock: socket, *args: Any, deadline: float, **more: Any) -> None:
        super().__init__(sock, *args, **more)
        self.fp = BufferedReader(_Timed(self.fp, deadline))


class Timely(web.HTTPHandler, web.HTTPSHandler):
    """One deadline for every connection that a download makes."""

    def __init__(self) -> None:
        super().__init__()
        self._response = partial(_Response, deadline=monotonic() + DEADLINE)

    def do_open(self, http_class: Any, req: web.Request, **options: Any) -> HTTPResponse:
        def connect(*args: Any, **more: Any) -> Any:
            connection = http_class(*args, **more)
            connection.response_class = self._response
            return connection

        return super().do_open(connect, req, **options)


def download(url: str) -> bytes:
    """Raises PackageError."""
    try:
        return fetch(url, Timely())
    except HTTPError as error:
        error.close()
        refuse(url, f"cannot be fetched: the server says {error.code} {error.reason}")
    except (OSError, HTTPException, ValueError) as error:
        refuse(url, f"cannot be fetched: {getattr(error, 'reason', error)}")


def fetch(url: str, *handlers: web.BaseHandler) -> bytes:
    """One of the handlers should be Timely. Raises what urllib does, and PackageError."""
    request = web.Request(url, headers={"User-Agent": "pot-table"})
    with web.build_opener(_Redirects, *handlers).open(request, timeout=PATIENCE) as response:
        return _body(response, url)


def _body(response: HTTPResponse, url: str) -> bytes:
    data = bytearray()
    while chunk := response.read1(1 << 16):
        data += chunk
        # `length` is what the server says is still to come.
        if len(data) + (response.length or 0) > MAX_BYTES:
            refuse(url, f"larger than {MAX_BYTES:,} bytes")
    if response.length:
        refuse(url, "cannot be fetched: the connection closed before the end")
    return bytes(data)

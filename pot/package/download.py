"""Fetches a `.pot` file over HTTP or HTTPS."""

import urllib.request as web
from http.client import HTTPException, HTTPResponse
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


def download(url: str) -> bytes:
    """Raises PackageError."""
    deadline = monotonic() + DEADLINE
    try:
        request = web.Request(url, headers={"User-Agent": "pot-table"})
        with web.build_opener(_Redirects).open(request, timeout=PATIENCE) as response:
            return _body(response, url, deadline)
    except HTTPError as error:
        error.close()
        refuse(url, f"cannot be fetched: the server says {error.code} {error.reason}")
    except (OSError, HTTPException, ValueError) as error:
        refuse(url, f"cannot be fetched: {getattr(error, 'reason', error)}")


def _body(response: HTTPResponse, url: str, deadline: float) -> bytes:
    data = bytearray()
    while chunk := response.read1(1 << 16):
        data += chunk
        # `length` is what the server says is still to come.
        if len(data) + (response.length or 0) > MAX_BYTES:
            refuse(url, f"larger than {MAX_BYTES:,} bytes")
        if monotonic() > deadline:
            refuse(url, f"cannot be fetched: it takes more than {DEADLINE:g} seconds")
    if response.length:
        refuse(url, "cannot be fetched: the connection closed before the end")
    return bytes(data)

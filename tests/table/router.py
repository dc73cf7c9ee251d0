"""A mock home router, and a host who uses it. It runs only in a network namespace with no way out."""

import re
import socket
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

from PySide6.QtWidgets import QApplication

from pot import package
from pot.client import join, router
from pot.protocol.invite import Invite
from pot.table.app import App
from pot.table.work import collect_only_here
from tests.table.sitter import Sitter, press, until

HERE, OUTSIDE = "192.168.77.2", "11.22.33.44"
SERVICE = "urn:schemas-upnp-org:service:WANIPConnection:1"
COMMON = "urn:schemas-upnp-org:service:WANCommonInterfaceConfig:1"
ASK = "Ask the router to open the port"


class Router(HTTPServer):
    def __init__(self):
        super().__init__((HERE, 0), Page)
        self.outside, self.errors, self.mappings, self.added = OUTSIDE, [], {}, 0
        self._ears = socket.socket(type=socket.SOCK_DGRAM)
        self._ears.bind(("", 1900))
        group = socket.inet_aton("239.255.255.250") + socket.inet_aton(HERE)
        self._ears.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
        for work in self.serve_forever, self._answer_searches:
            Thread(target=work, daemon=True).start()

    def server_bind(self):
        self.socket.bind(self.server_address)  # Without looking up a name.

    def _answer_searches(self):
        while True:
            search, sender = self._ears.recvfrom(2000)
            wanted = re.search(r"ST: (\S+)", search.decode())[1]
            where = f"http://{HERE}:{self.socket.getsockname()[1]}/root.xml"
            answer = f"HTTP/1.1 200 OK\r\nST: {wanted}\r\nUSN: uuid:mock\r\nLOCATION: {where}\r\n\r\n"
            self._ears.sendto(answer.encode(), sender)


class Page(BaseHTTPRequestHandler):
    def do_GET(self):
        services = "".join(
            f"<service><serviceType>{each}</serviceType><controlURL>/control</controlURL></service>"
            for each in (COMMON, SERVICE)
        )
        self.answer(200, f"<root><device><serviceList>{services}</serviceList></device></root>")

    def do_POST(self):
        router, action = self.server, self.headers["SOAPAction"].strip('"').partition("#")[2]
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        given = dict(re.findall(r"<New(\w+)>([^<]*)<", body))
        if action == "AddPortMapping" and router.errors:
            self.answer(500, f"<UPnPError><errorCode>{router.errors.pop(0)}</errorCode></UPnPError>")
            return
        if action == "AddPortMapping":
            router.mappings[int(given["ExternalPort"])] = given
            router.added += 1
        elif action == "DeletePortMapping":
            del router.mappings[int(given["ExternalPort"])]
        state = {"NewConnectionStatus": "Connected", "NewUptime": 1, "NewExternalIPAddress": router.outside}
        self.answer(200, "".join(f"<{name}>{value}</{name}>" for name, value in state.items()))

    def answer(self, status, text):
        self.send_response(status)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *args):
        pass


def make_network():
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("This is no fresh network namespace.")
    for command in (
        "link set lo up",
        "link add name lan type veth peer name far",
        "link set far up",
        f"address add {HERE}/24 dev lan",
        "link set lan up",
        "route add 224.0.0.0/4 dev lan",
    ):
        subprocess.run(["ip", *command.split()], check=True)


def host_behind_a_router():
    router.LEASE_SECONDS, router.SEARCH_MS = 1, 100
    app = App("Ann")
    collect_only_here()
    ann = Sitter(app.play(package.load("tic-tac-toe"), 2, {}, False))
    port, pasted = ann.visit.home.port, lambda: Invite.parse(QApplication.clipboard().text())
    press(ann.window, "Invite")
    dialog = until(ann.dialog)
    until(lambda: f"Anyone on your network ({HERE}:{port})" in dialog.ways.text())
    with join(str(pasted())) as bob:
        assert bob.seat == 2

    def answer():
        press(dialog, ASK)
        until(lambda: "Asking" not in dialog.notes["router"].text())
        return dialog.notes["router"].text()

    assert "No router answered" in answer()
    mock = Router()
    mock.outside = "100.64.3.4"
    assert "100.64.3.4, is private" in answer()
    mock.outside, mock.errors = OUTSIDE, [606]
    assert "refused to open the port" in answer() and not mock.mappings

    mock.errors = [718, 725]  # That port is another's; and leases must be for good.
    assert "has opened" in answer()
    [(other, mapping)] = mock.mappings.items()
    assert other != port and mapping["LeaseDuration"] == "0"
    press(dialog, "Close the port")
    until(lambda: not mock.mappings)
    assert OUTSIDE not in str(pasted())

    assert f"has opened {OUTSIDE}:{port}" in answer() and "router opened" in dialog.ways.text()
    assert pasted().endpoints[-1] == (OUTSIDE, port, pasted().key)
    wanted = {"InternalClient": HERE, "InternalPort": str(port), "Protocol": "TCP", "LeaseDuration": "1"}
    assert mock.mappings[port].items() >= wanted.items()
    added = mock.added
    until(lambda: mock.added > added)
    ann.window.leave()
    until(lambda: not mock.mappings)


if __name__ == "__main__":
    make_network()
    host_behind_a_router()

"""A WebSocket over any Twisted transport: what a client's end and a server's have in common."""

from typing import Any

from twisted.internet.protocol import Protocol
from websockets import protocol as websocket
from websockets.frames import Frame, Opcode
from websockets.http11 import Request, Response


class Link(Protocol):
    """Subclasses say what to do with the handshake and with whole messages, and how to write."""

    transport: Any

    def __init__(self, socket: websocket.Protocol) -> None:
        self.socket = socket
        self.parts = bytearray()
        """Of a fragmented message, so far."""
        self._binary = False
        self.in_parts = False
        """Whether a fragmented message is under way."""

    def handshake_received(self, event: Request | Response) -> None:
        raise NotImplementedError

    def message_received(self, data: bytes | bytearray, binary: bool) -> None:
        raise NotImplementedError

    def write(self, data: bytes) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """The WebSocket will write no more."""
        self.transport.loseConnection()

    def dataReceived(self, data: bytes) -> None:
        socket = self.socket
        socket.receive_data(data)
        for event in socket.events_received():
            if not isinstance(event, Frame):
                self.handshake_received(event)
            elif event.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
                self._part_received(event)
        if socket.writes:
            self.flush()

    def flush(self) -> None:
        """Send what the WebSocket itself has to say: handshakes, pongs and closes."""
        for data in self.socket.data_to_send():
            if data:
                self.write(data)
            else:
                self.finish()

    def _part_received(self, frame: Frame) -> None:
        if frame.opcode is not Opcode.CONT:
            self._binary = frame.opcode is Opcode.BINARY
        self.parts += frame.data
        self.in_parts = not frame.fin
        if frame.fin:
            data, self.parts = self.parts, bytearray()
            self.message_received(data, self._binary)

"""Every choice that a server's host has. Each field is both an option and a key of the YAML file."""

import argparse
import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

from msgspec import Meta, Struct, ValidationError, convert, structs

from pot import folders
from pot.errors import PotError

MB = 1 << 20

_Count = Annotated[int, Meta(ge=0)]
_SWITCH = {"yes": "true", "no": "false", "on": "true", "off": "false"}


def _about(text: str, value: str = "N") -> Meta:
    return Meta(description=text, title=value)


class Settings(Struct, frozen=True, kw_only=True):
    listen: Annotated[str, _about("0.0.0.0:PORT lets other machines in", "HOST:PORT")] = "127.0.0.1:7654"
    data: Annotated[str, _about("where all is stored", "DIR")] = ""
    database: Annotated[str, _about("store in PostgreSQL, which many servers can share", "URL")] = ""
    peer: Annotated[str, _about("where other servers of that database reach this one", "HOST:PORT")] = ""
    name: Annotated[str, Meta(min_length=1, max_length=60), _about("the club's name", "TEXT")] = "POT club"
    public: Annotated[tuple[str, ...], _about("an address to put in invites", "HOST:PORT")] = ()
    certificate: Annotated[str, _about("a real certificate's chain, as PEM", "FILE")] = ""
    key: Annotated[str, _about("that certificate's private key", "FILE")] = ""
    plain: Annotated[bool, _about("serve without TLS, behind a proxy that adds it")] = False
    access: Annotated[
        Literal["open", "invite", "guests"],
        _about("who may register: anyone, those with the club's invite, or those and guests with no account"),
    ] = "invite"
    relay: Annotated[bool, _about("be a meeting point for players who host at home")] = False
    relay_hosts: Annotated[_Count, _about("the most hosts at the relay at once")] = 100
    relay_links: Annotated[_Count, _about("the most guests' links for each of them")] = 32
    relay_speed: Annotated[int, Meta(ge=64), _about("kB a second for each of them")] = 1024
    relay_host_mb: Annotated[_Count, _about("the most carried for each of them in a day")] = 2048
    relay_mb: Annotated[_Count, _about("the most carried for all of them in a day")] = 20480
    members: Annotated[_Count, _about("the most accounts, and as many guests again")] = 10_000
    member_tables: Annotated[_Count, _about("the most tables that one member may have open")] = 20
    club_tables: Annotated[_Count, _about("the most tables in the lobby")] = 200_000
    member_shelf_mb: Annotated[_Count, _about("the most that one member may have on the shelf")] = 200
    shelf_mb: Annotated[_Count, _about("the most on the shelf in all")] = 5000
    table_mb: Annotated[_Count, _about("the most that one table may store")] = 256
    packages_mb: Annotated[_Count, _about("memory for the packages that are in play")] = 1024
    free_mb: Annotated[_Count, _about("disk to leave free")] = 200
    metrics: Annotated[str, _about("serve Prometheus metrics here", "HOST:PORT")] = ""
    log: Annotated[Literal["info", "warning", "error"], _about("the least that is logged")] = "info"

    def __post_init__(self) -> None:
        if self.database:
            check_url(self.database)
        if bool(self.certificate) != bool(self.key):
            raise PotError("A certificate and its key go together: give both, or neither.")
        if self.plain and self.certificate:
            raise PotError("With plain, the proxy has the certificate: give one or the other.")

    @property
    def folder(self) -> Path:
        return Path(self.data).expanduser() if self.data else folders.data() / "server"

    @property
    def place(self) -> str:
        """Where all is stored, for messages."""
        return shown(self.database) or str(self.folder)


def check_url(url: str) -> None:
    """A stray @ or / would have part of the password taken for a host, and so shown in errors."""
    host = r"(\[[^]@]*\]|[^@/?:,[]*)(:\d*)?"
    if "\0" in url or not re.fullmatch(rf"postgres(ql)?://([^@/?]*@)?{host}(,{host})*([/?][^@]*)?", url):
        raise PotError(
            "The database must be given as postgresql://USER:PASSWORD@HOST:PORT/NAME. "
            "In a password, write @ as %40, / as %2F, ? as %3F and % as %25."
        )


def shown(url: str) -> str:
    """Without its password."""
    return re.sub(r":[^@/]*@", "@", url.partition("?")[0])


def add_options(parser: argparse.ArgumentParser, *only: str) -> None:
    """An option that is not given stays out of the result, so that the file's value holds."""
    add = parser.add_argument
    add("--config", type=Path, metavar="FILE", default=argparse.SUPPRESS, help="a YAML file of settings")
    for field in structs.fields(Settings):
        if only and field.name not in only:
            continue
        kind, *_, about = get_args(field.type)
        how: dict[str, Any] = {"metavar": about.title}
        if kind is bool:
            how = {"action": argparse.BooleanOptionalAction}
        elif get_origin(kind) is Literal:
            how = {"choices": get_args(kind)}
        elif get_origin(kind) is tuple:
            how["action"] = "append"
        usual = f" (default: {field.default})" if field.default else ""
        add(f"--{_spelt(field.name)}", default=argparse.SUPPRESS, help=about.description + usual, **how)


def chosen(args: argparse.Namespace) -> Settings:
    """Options win over POT_DATABASE, and that over the file. Raises PotError."""
    values = _read(args.config) if "config" in args else {}
    if url := os.environ.get("POT_DATABASE"):
        values["database"] = url
    for field in structs.fields(Settings):
        if field.name in args:
            try:
                values[field.name] = _value(getattr(args, field.name), field)
            except PotError as error:
                raise PotError(f"--{_spelt(field.name)}: {error}") from error
    return Settings(**values)


def _read(path: Path) -> dict[str, Any]:
    from pot.package import faults, tree  # Slow to load, and `pot --help` does not need it.

    report, values = faults.Report(), {}
    try:
        root = tree.parse(path.read_bytes(), str(path), report)
    except OSError as error:
        raise PotError(f"Cannot read {path}: {error.strerror}.") from error
    fields = {_spelt(field.name): field for field in structs.fields(Settings)}
    for key, node in root.content.items() if root and isinstance(root.content, dict) else ():
        if not (field := fields.get(key)):
            report.add(str(path), node.line, f"there is no setting '{key}'", key, fields)
            continue
        given = [each.content for each in node.content] if isinstance(node.content, list) else node.content
        try:
            value = _value(given, field)
        except PotError as error:
            report.add(str(path), node.line, f"{key}: {error}")
            continue
        is_path = value and get_args(field.type)[-1].title in ("FILE", "DIR")
        values[field.name] = str(path.parent / Path(value).expanduser()) if is_path else value
    report.finish()
    return values


def _value(given: object, field: structs.FieldInfo) -> Any:
    kind, *_, about = get_args(field.type)
    if isinstance(given, str) and kind is bool:
        given = _SWITCH.get(given.lower(), given)
    elif isinstance(given, str) and get_origin(kind) is tuple:
        given = [given]
    try:
        value = convert(given, field.type, strict=False)
    except ValidationError as error:
        plainly = {bool: "expected yes or no", int: "expected a whole number, 0 or more"}
        choices = f"choose from {', '.join(get_args(kind))}" if get_origin(kind) is Literal else str(error)
        raise PotError(plainly.get(kind, choices)) from error
    if value and about.title == "HOST:PORT":
        from pot.protocol.invite import Endpoint

        for address in [value] if isinstance(value, str) else value:
            if re.search("[@/=]", address):  # It may be a database's URL, so it is not repeated.
                raise PotError("expected HOST:PORT, such as 127.0.0.1:7654, and not a URL")
            Endpoint.parse(address)
    return value


def _spelt(name: str) -> str:
    return name.replace("_", "-")

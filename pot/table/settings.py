"""What a player has chosen, kept between runs."""

from PySide6.QtCore import QFile, QSettings

from pot import folders


def _settings() -> QSettings:
    return QSettings(str(folders.data() / "settings.ini"), QSettings.Format.IniFormat)


def setting(name: str, default: str = "") -> str:
    return str(_settings().value(name, default, str))


def remember(name: str, value: str) -> None:
    _settings().setValue(name, value)


def remember_privately(name: str, value: str) -> None:
    """For a secret: the file is then its owner's alone."""
    settings = _settings()
    settings.setValue(name, "")
    settings.sync()
    QFile.setPermissions(settings.fileName(), QFile.Permission.ReadOwner | QFile.Permission.WriteOwner)
    settings.setValue(name, value)


def section(name: str) -> dict[str, str]:
    settings = _settings()
    settings.beginGroup(name)
    return {key: str(settings.value(key, "", str)) for key in settings.childKeys()}


def forget(name: str) -> None:
    _settings().remove(name)

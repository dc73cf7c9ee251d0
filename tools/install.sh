# Sourced by ./run and ./run-tests, with $here set to the checkout. It does nothing once all is in place.

fail() { echo "$*" >&2; exit 1; }

# Installs those of the named Debian packages that are missing. Other systems bring their own.
need_packages() {
    command -v dpkg-query >/dev/null && command -v apt-get >/dev/null || return 0
    # Provides counts too, since newer releases rename some libraries.
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' | sed -n 's/^installed//p' | tr ' ,' '\n\n')
    missing=$(printf '%s\n' "$@" | grep -vxF "$installed" | tr '\n' ' ')
    [ -n "$missing" ] || return 0
    [ "$(id -u)" = 0 ] || fail "POT needs some system packages. Install them with:
  sudo apt-get update && sudo apt-get install -y --no-install-recommends $missing"
    echo "Installing system packages: $missing" >&2
    apt-get update -qq >&2
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
}

QT_PACKAGES="libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon0 fonts-dejavu-core"
WINDOW_PACKAGES="libx11-xcb1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1
    libxcb-randr0 libxcb-render0 libxcb-render-util0 libxcb-shape0 libxcb-shm0 libxcb-sync1 libxcb-util1
    libxcb-xfixes0 libxcb-xkb1 fonts-wqy-microhei"

has_display() {
    [ "$(uname)" = Darwin ] || [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}${QT_QPA_PLATFORM:-}" ]
}

# Puts the pinned requirements of the named file, and POT itself, into .venv.
need_venv() {
    stamp="$here/.venv/$1.installed"
    wanted=$({ echo "$here"; cat "$here/pyproject.toml" "$here"/requirements*.txt; } | cksum)
    [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
    for python in python3.11 python3 ""; do
        [ -n "$python" ] || fail "POT needs Python 3.11 or newer."
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
    done
    "$python" -c 'import ensurepip' 2>/dev/null ||
        need_packages "$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')"
    echo "Installing POT into $here/.venv" >&2
    "$python" -m venv "$here/.venv"
    pip="-m pip install --quiet --disable-pip-version-check"
    "$here/.venv/bin/python" $pip -r "$here/$1" >&2
    "$here/.venv/bin/python" $pip --no-deps --no-build-isolation -e "$here" >&2
    echo "$wanted" >"$stamp"
}

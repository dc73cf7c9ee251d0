#!/bin/sh
# Double-click to start POT on macOS.
exec "$(dirname "$0")/../run"

#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"
user="${LINQUIZ_SANDBOX_USER:-linquiz-student}"
umask 022

# The key, and linquiz with its reference solutions, are for root alone.
chmod 700 "$root/source"
id "$user" >/dev/null 2>&1 || useradd --system --no-create-home --shell /bin/false "$user"

if ! python3 -m pip --version >/dev/null 2>&1; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y python3-pip
fi

# The image's python3 may be too old, and Gradescope needs it as it is. So uv finds or fetches
# another, which goes where students' code can read its standard library.
tools="$(mktemp -d)"
trap 'rm -rf "$tools"' EXIT
python3 -m pip install --quiet --target "$tools" uv
export UV_PYTHON_INSTALL_DIR="$root/python" UV_NO_CACHE=1
python="$root/source/venv/bin/python"
"$tools/bin/uv" venv --no-project --clear --python '>=3.11,<3.14' "$root/source/venv"
"$tools/bin/uv" pip install --python "$python" --compile-bytecode "$root"/source/linquiz-*.whl

# Better to fail now than on every upload.
LINQUIZ_SANDBOX_USER="$user" "$python" -I -m grader.cli.gradescope_selftest "$root/source/quiz"

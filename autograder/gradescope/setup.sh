#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. It needs an Ubuntu base image.
set -euo pipefail
cd /autograder/source

# Students' code runs as another user, who must be able to read Python and its packages.
umask 022
export PATH=/usr/sbin:/usr/bin:/sbin:/bin
export UV_PYTHON_INSTALL_DIR=/opt/svm-grader/python UV_NO_CACHE=1

if ! python3 -c 'import ctypes, ensurepip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y python3-venv libseccomp2
fi

# Ubuntu 22.04 has Python 3.10, which is too old. uv fetches the version that made this zip.
python3 -m venv /opt/svm-grader/uv
/opt/svm-grader/uv/bin/pip install --no-cache-dir --constraint constraints.txt uv
/opt/svm-grader/uv/bin/uv venv --no-project --python "$(cat python-version)" /opt/svm-grader/venv
/opt/svm-grader/uv/bin/uv pip install --python /opt/svm-grader/venv --compile-bytecode \
  --requirements pyproject.toml --constraint constraints.txt

# Sourced by scripts/run and scripts/test, which set $root to the top of the checkout.

python=$root/.venv/bin/python

fail() {
    echo "$1" >&2
    exit 1
}

is_suitable() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1
}

make_venv() {
    # Without pip, it is what a failed attempt left behind.
    if is_suitable "$python" && [ -e "$root/.venv/bin/pip" ]; then
        return
    fi
    for candidate in python3 python3.13 python3.12 python3.11 python3.14 python; do
        if is_suitable "$candidate"; then
            echo "Making .venv with $("$candidate" --version)." >&2
            "$candidate" -m venv --clear "$root/.venv" >&2 ||
                fail "Python could not make .venv; on Debian or Ubuntu, install python3-venv."
            return
        fi
    done
    fail "War needs Python 3.11 or later on the PATH; https://www.python.org/downloads/ has it."
}

# install_once NAME PIP-ARGUMENTS...: does nothing until the requirements change.
install_once() {
    make_venv
    stamp=$root/.venv/installed-$1
    shift
    wanted=$(cat "$root/requirements.txt" "$root/pyproject.toml" | cksum)
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing into .venv, which can take a few minutes." >&2
        "$python" -m pip install --quiet --disable-pip-version-check "$@" >&2 ||
            fail "The installation failed, for the reason above."
        echo "$wanted" >"$stamp"
    fi
}

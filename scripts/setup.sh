# Sourced by the other scripts. `set_up EXTRAS` makes .venv ready, and does nothing once it is.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv
python=${PYTHON:-python3}
# One worker for each core. OMP_NUM_THREADS=1 keeps numpy's own threads from competing with them.
in_parallel=(--numprocesses auto --maxprocesses 8 --dist worksteal)

# The system libraries that Qt needs, each with its Debian package.
qt_libraries="
libglib-2.0.so.0:libglib2.0-0 libGL.so.1:libgl1 libEGL.so.1:libegl1
libfontconfig.so.1:libfontconfig1 libdbus-1.so.3:libdbus-1-3 libxkbcommon.so.0:libxkbcommon0
libxcb-cursor.so.0:libxcb-cursor0 libxcb-icccm.so.4:libxcb-icccm4
libxcb-keysyms.so.1:libxcb-keysyms1 libxcb-shape.so.0:libxcb-shape0
libxkbcommon-x11.so.0:libxkbcommon-x11-0"

install_system_packages() {
    command -v apt-get >/dev/null || return 0
    local present missing=() pair sudo=
    present=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p)
    for pair in $qt_libraries; do
        [[ $present == *"${pair%%:*} "* ]] || missing+=("${pair##*:}")
    done
    [[ -d /usr/share/fonts/truetype ]] || missing+=(fonts-dejavu-core)
    [[ -d /usr/share/fonts/opentype/inter ]] || missing+=(fonts-inter)
    "$python" -c "import ensurepip" 2>/dev/null || missing+=(python3-venv)
    ((${#missing[@]})) || return 0

    echo "Installing system packages with apt-get: ${missing[*]}" >&2
    ((EUID == 0)) || sudo=sudo
    { $sudo apt-get update -qq &&
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"; } >&2 ||
        echo "That failed. Ask an administrator to install those packages; going on without." >&2
}

set_up() {
    local extras=${1:-} stamp wanted
    install_system_packages
    stamp=$venv/installed$extras
    wanted="$root $(cksum <"$root/pyproject.toml")"
    [[ -f $stamp && $(<"$stamp") == "$wanted" ]] && return 0

    if ! "$python" -c "import sys; sys.exit(sys.version_info < (3, 11))"; then
        echo "Perceptron Lab needs Python 3.11 or later. Name one with PYTHON=python3.11." >&2
        exit 2
    fi
    echo "Installing Perceptron Lab and its libraries into $venv" >&2
    "$python" -m venv "$venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check -e "$root$extras" >&2
    echo "$wanted" >"$stamp"
}

#!/usr/bin/env bash
# Tries Ulpbench in a minimal Debian that debootstrap makes. It needs root and a Debian mirror.
set -euo pipefail

usage() {
    cat <<'END'
usage: packaging/clean_system.sh FOLDER clone URL    the README's two commands, from a clone
       packaging/clean_system.sh FOLDER deb FILE     the package: checkers, command line, window
       packaging/clean_system.sh FOLDER portable FILE    the archive, with only g++ installed
       packaging/clean_system.sh FOLDER wheel FILE   the wheel, with only Python and g++ installed

FOLDER keeps the bare system for the next time; each trial runs in a copy of it. SUITE is
bookworm for Debian 12, the default, or trixie for 13; a package fits only the one that it was built
on. MIRROR names the Debian mirror.
END
}

if [ $# -ne 3 ] || [[ ! $2 =~ ^(clone|deb|portable|wheel)$ ]] || [ "$(id -u)" -ne 0 ]; then
    usage >&2
    exit 2
fi
mkdir -p "$1"
folder=$(realpath "$1")
suite=${SUITE:-bookworm}
bare=$folder/$suite
root=$folder/trial

# The mounts live in a namespace of their own, so none outlasts the command. PoCL needs /sys.
inside() {
    # shellcheck disable=SC2016 # The inner shell expands these.
    unshare --mount --pid --fork sh -c \
        'mount -t proc proc "$0/proc" && mount -t sysfs -o ro sys "$0/sys" &&
         mount --rbind /dev "$0/dev" && exec chroot "$0" "$@"' \
        "$root" env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin LANG=C.UTF-8 \
        DEBIAN_FRONTEND=noninteractive ${http_proxy:+"http_proxy=$http_proxy"} "$@"
}

as_user() {
    inside su - user -c "set -e; $1"
}

add_packages() {
    inside apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

prepare() {
    if [ ! -d "$bare" ]; then
        rm -rf --one-file-system "$folder/partial"
        debootstrap --variant=minbase "$suite" "$folder/partial" "${MIRROR:-http://deb.debian.org/debian}"
        mv "$folder/partial" "$bare"
    fi
    rm -rf --one-file-system "$root"
    cp -a "$bare" "$root"
    cp /etc/hosts /etc/resolv.conf "$root/etc/"
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d"
    inside useradd --create-home --shell /bin/bash user
    inside apt-get update -qq
}

try_clone() {
    git clone --quiet "$1" "$root/root/ulpbench"
    inside /root/ulpbench/packaging/bootstrap.sh run
    inside /root/ulpbench/packaging/bootstrap.sh test
}

# Leaves the first launch's wizard, presses Run, and waits until the store has a point.
window_trial='
    ulpbench --db window.db matmul &
    xdotool search --sync --name "Set up Ulpbench" windowfocus --sync
    xdotool key Escape
    sleep 5
    xdotool search --sync --name "Matrix.*Ulpbench" windowfocus --sync
    xdotool key ctrl+r
    until ulpbench-cli show 1 --db window.db --json 2>/dev/null | grep -q "\"status\": \"ok\""; do
        sleep 2
    done
    kill $!'

try_deb() {
    lintian --fail-on error "$1"
    cp "$1" "$root/tmp/ulpbench.deb"
    add_packages /tmp/ulpbench.deb
    desktop-file-validate "$root/usr/share/applications/ulpbench.desktop"
    appstreamcli validate --no-net "$root"/usr/share/metainfo/*lpbench*.xml
    as_user 'ulpbench-cli doctor; ulpbench-cli run matmul --set n=128 --require-checked'
    as_user 'ulpbench-cli run first-kernel --device emulator --require-checked'
    add_packages xvfb xauth xdotool
    echo "$window_trial" >"$root/tmp/window.sh"
    as_user 'timeout 180 xvfb-run bash -e /tmp/window.sh'
}

try_portable() {
    cp "$1" "$root/tmp/ulpbench.tar.gz"
    add_packages g++
    as_user 'mkdir "any folder"; tar -C "any folder" -xf /tmp/ulpbench.tar.gz
             "any folder"/*/bin/ulpbench-cli run matmul --set n=128 --require-checked
             "any folder"/*/bin/ulpbench-cli run first-kernel --device emulator --require-checked'
}

wheel_trial='
import numpy, ulpbench
x = numpy.linspace(1, 2, 1000, dtype="float32")
ulpbench.measure(lambda x: numpy.sqrt(x) / 3, [x]).assert_accurate(digits=6)
source = "void third(const float* x, float* y) { for (int i = 0; i < 1000; ++i) y[i] = x[i] / 3; }"
ulpbench.measure(source, [x, ulpbench.Out(1000)], entry="third", language="cpp").assert_accurate(digits=6)'

try_wheel() {
    cp "$1" "$root/tmp/"
    echo "$wheel_trial" >"$root/tmp/trial.py"
    add_packages python3-venv python3-numpy g++
    as_user 'python3 -m venv --system-site-packages env; env/bin/pip install --no-index /tmp/*.whl
             env/bin/python /tmp/trial.py
             env/bin/ulpbench-cli run first-kernel --device emulator --require-checked'
}

prepare
"try_$2" "$3"
echo "The $2 trial passed."

#!/usr/bin/env bash
# Makes a Debian package of a finished build, and prints its path.
set -euo pipefail
umask 022

here=$(cd "$(dirname "$0")" && pwd)
build=${1:-$here/../build/release}
if [ ! -x "$build/bin/ulpbench" ]; then
    echo "usage: packaging/deb.sh [BUILD [OUTPUT FOLDER]], after packaging/bootstrap.sh build" >&2
    exit 2
fi
if ! command -v dpkg-shlibdeps >/dev/null; then
    echo "deb.sh: install dpkg-dev first" >&2
    exit 2
fi
output=$(realpath "${2:-$build}")
version=$("$build/bin/ulpbench-cli" --version | cut -d ' ' -f 2)
architecture=$(dpkg --print-architecture)
maintainer=${MAINTAINER:-$(git -C "$here" log -1 --format='%an <%ae>')}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/ulpbench
DESTDIR=$root cmake --install "$build" --prefix /usr >/dev/null
binaries=("$root"/usr/bin/* "$root"/usr/lib/ulpbench/*.so)
strip --strip-unneeded --remove-section=.comment "${binaries[@]}"
gzip -9n "$root"/usr/share/man/man1/*

doc=$root/usr/share/doc/ulpbench
install -D -m 644 "$here/deb/copyright" "$doc/copyright"
ln -s ../../ulpbench/docs "$doc/manual"
printf 'ulpbench (%s) unstable; urgency=medium\n\n  * Version %s.\n\n -- %s  %s\n' \
    "$version" "$version" "$maintainer" "$(date -R -r "$build/bin/ulpbench")" |
    gzip -9n >"$doc/changelog.gz"

mkdir "$root/DEBIAN"
echo "Source: ulpbench" >"$work/debian/control"
# The system's folder comes first, since a CUDA Toolkit has an OpenCL loader of no package.
libraries=$(cd "$work" && dpkg-shlibdeps -O "-l/usr/lib/$(gcc -print-multiarch)" "${binaries[@]}")
control=$(<"$here/deb/control")
control=${control/@VERSION@/"$version"}
control=${control/@ARCHITECTURE@/"$architecture"}
control=${control/@MAINTAINER@/"$maintainer"}
control=${control/@SIZE@/"$(du -sk "$root" | cut -f 1)"}
echo "${control/@LIBRARIES@/"${libraries#*=}"}" >"$root/DEBIAN/control"
(cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)

package=$output/ulpbench_${version}_$architecture.deb
dpkg-deb --root-owner-group --build "$root" "$package" >/dev/null
echo "$package"

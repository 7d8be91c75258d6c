#!/usr/bin/env bash
# Makes a Debian package, and prints its path. usage: deb.sh PROGRAM OUTPUT_FOLDER
set -euo pipefail
umask 022

program=$1
output=$2
version=$("$program" --version | sed --quiet '1s/.* //p')
architecture=$(dpkg --print-architecture)
package=$output/lsratune_${version}_$architecture.deb

work=$(mktemp --directory)
trap 'rm -r "$work"' EXIT
root=$work/debian/lsratune

packaging/install.sh "$program" "$root/usr"
strip --remove-section=.comment "$root/usr/bin/lsratune"
gzip -9 --no-name "$root/usr/share/man/man1/lsratune.1"
mv "$root/usr/share/doc/lsratune/"{LICENSE,copyright}
ln -s copyright "$root/usr/share/doc/lsratune/LICENSE"

# dpkg-shlibdeps works only inside a source package.
mkdir "$root/DEBIAN"
touch "$work/debian/control"
# The program loads Z3 itself, so a stub that links to it stands in. MPI comes with mpirun.
mkdir -p "$work/debian/stub/DEBIAN"
cc -shared -o "$work/debian/stub/z3.so" -x c /dev/null -x none -Wl,--no-as-needed -lz3
libraries=$(cd "$work" && dpkg-shlibdeps --warnings=0 -O \
    debian/lsratune/usr/bin/lsratune debian/stub/z3.so)

cat >"$root/DEBIAN/control" <<END
Package: lsratune
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The lsratune developers}${DEBEMAIL:+ <$DEBEMAIL>}
Installed-Size: $(du --summarize --block-size=1K "$root/usr" | cut -f1)
Depends: ${libraries#*=}
Suggests: clang-19, llvm-19, openmpi-bin
Section: devel
Priority: optional
Description: tuner for the order of register-selection heuristics
 Searches for the order of RyuJIT's 17 register-selection heuristics that gives
 the cheapest code on a corpus of methods, judges it on methods that it never
 saw, and explains the winning orders with a short regex.
END
(cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)

dpkg-deb --root-owner-group -Zgzip --build "$root" "$package" >/dev/null
echo "$package"

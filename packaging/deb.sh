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
documents=$root/usr/share/doc/lsratune
libraries=usr/lib/$(dpkg-architecture --query DEB_HOST_MULTIARCH)

# Without DEBEMAIL, the address is that of the checkout's last commit, if this is a checkout.
address=${DEBEMAIL:-$(git log -1 --format=%ce 2>/dev/null || true)}
maintainer="${DEBFULLNAME:-The lsratune developers}${address:+ <$address>}"

packaging/install.sh "$program" "$root/usr"
mkdir "$root/$libraries"
mv "$root"/usr/lib/{liblsratune.*,pkgconfig} "$root/$libraries"
sed --in-place -e 's|^prefix=.*|prefix=/usr|' -e "s|^libdir=.*|libdir=/$libraries|" \
    -e 's| -Wl,-rpath[^ ]*||' "$root/$libraries/pkgconfig/lsratune.pc"
strip --strip-unneeded --remove-section=.comment "$root/usr/bin/lsratune" \
    "$root/$libraries"/liblsratune.{a,so.1}
gzip -9 --no-name "$root/usr/share/man/man1/lsratune.1"
mv "$documents/"{LICENSE,copyright}
ln -s copyright "$documents/LICENSE"
gzip -9 --no-name >"$documents/changelog.gz" <<END
lsratune ($version) unstable; urgency=medium

  * CHANGELOG.md, in this folder, says what users must know of this version.

 -- $maintainer  $(date --rfc-email --date="@${SOURCE_DATE_EPOCH:-$EPOCHSECONDS}")
END

# dpkg-shlibdeps works only inside a source package.
mkdir "$root/DEBIAN"
touch "$work/debian/control"
# The program loads Z3 itself, so a stub that links to it stands in. MPI comes with mpirun.
mkdir -p "$work/debian/stub/DEBIAN"
cc -shared -o "$work/debian/stub/z3.so" -x c /dev/null -x none -Wl,--no-as-needed -lz3
depends=$(cd "$work" && dpkg-shlibdeps --warnings=0 -O \
    debian/lsratune/usr/bin/lsratune "debian/lsratune/$libraries/liblsratune.so.1" debian/stub/z3.so)
for_commands='clang-19, llvm-19, libclang-rt-19-dev, valgrind, openmpi-bin'
for_static_links='libyaml-dev, libpcre2-dev, libjansson-dev, libxxhash-dev'

cat >"$root/DEBIAN/control" <<END
Package: lsratune
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du --summarize --block-size=1K "$root/usr" | cut -f1)
Depends: ${depends#*=}
Suggests: $for_commands, $for_static_links
Section: devel
Priority: optional
Description: tuner for the order of register-selection heuristics
 Searches for the order of RyuJIT's 17 register-selection heuristics that gives
 the cheapest code on a corpus of methods, judges it on methods that it never
 saw, and explains the winning orders with a short regex.
 .
 The package also holds the C library, liblsratune, with its header.
END
echo "liblsratune 1 lsratune (>= $version)" >"$root/DEBIAN/shlibs"
echo "activate-noawait ldconfig" >"$root/DEBIAN/triggers"
(cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)

dpkg-deb --root-owner-group -Zgzip --build "$root" "$package" >/dev/null
echo "$package"

#!/usr/bin/env bash
# deb.sh PROGRAM VERSION FOLDER: writes a Debian package there. It needs no root.
set -euo pipefail
umask 022

program=$1 version=$2 folder=$3
maintainer="${DEBFULLNAME:-The rendercli authors} <${DEBEMAIL:-root@localhost}>"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/rendercli

cli/install/files.sh add "$root" /usr "$program"
strip --remove-section=.comment "$root/usr/bin/rendercli"
gzip -9n "$root/usr/share/man/man1/rendercli.1"
install -D -m 644 LICENSE "$root/usr/share/doc/rendercli/copyright"
mkdir "$root/DEBIAN"

# Icarus is the default simulator, and the starter needs it. Verilator brings a C++ compiler along.
cat >"$work/debian/control" <<EOF
Source: rendercli
Section: electronics
Priority: optional
Maintainer: $maintainer

Package: rendercli
Architecture: any
Depends: \${shlibs:Depends}, iverilog
Recommends: verilator (>= 5), g++, make
Suggests: bash-completion, ffmpeg, ghdl, gtkwave
Description: fixed-point renderer and golden tester for video hardware
 Turns JSON scenes into PNG frames whose pixels are the same on every machine.
 Runs its own HDL cores, or any Verilog or VHDL video design, in Icarus
 Verilog, Verilator or GHDL, compares the pictures with goldens, and says why
 one is wrong.
EOF
cat >"$work/debian/changelog" <<EOF
rendercli ($version) unstable; urgency=medium

  * Version $version.

 -- $maintainer  $(date -R -u -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
EOF
gzip -9n <"$work/debian/changelog" >"$root/usr/share/doc/rendercli/changelog.gz"
(
    cd "$work"
    dpkg-shlibdeps "$root/usr/bin/rendercli"
    dpkg-gencontrol -P"$root"
    cd "$root"
    find usr -type f -exec md5sum {} + | sort -k 2 >DEBIAN/md5sums
)
dpkg-deb --root-owner-group -Zgzip --build "$root" "$folder"

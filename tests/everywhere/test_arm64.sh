# shellcheck shell=bash
# A build for arm64, with its NEON code, under qemu.
# shellcheck source=tests/everywhere/lib.sh
source "$ROOT/tests/everywhere/lib.sh"

# unpack_libraries FOLDER: Debian's arm64 builds, through an apt state of our own, so that nothing is installed.
unpack_libraries() {
    local package apt=(apt-get -qq -o "Dir::State=$PWD/apt" -o "Dir::State::status=$PWD/apt/status"
        -o "Dir::Cache=$PWD/apt" -o APT::Architecture=arm64 -o APT::Architectures=arm64)
    mkdir -p apt/{lists,archives}/partial "${1%/*}"
    touch apt/status
    "${apt[@]}" update
    "${apt[@]}" download libpng{-dev,16-16} zlib1g{-dev,} libcjson{-dev,1} libstb{-dev,0} libisal{-dev,2} \
        libxxhash{-dev,0} libexpat1{-dev,} libcmocka{-dev,0}
    for package in *.deb; do dpkg -x "$package" libraries; done
    mv libraries "$1"
}

slow_arm64_draws_the_same_and_passes_the_unit_tests() {
    local libraries=$BUILD/everywhere/arm64-libraries program programs
    local path=$libraries/usr/lib/aarch64-linux-gnu:$libraries/lib/aarch64-linux-gnu
    local qemu=(qemu-aarch64 -L /usr/aarch64-linux-gnu -E "LD_LIBRARY_PATH=$path")
    [[ -d $libraries ]] || unpack_libraries "$libraries"
    mapfile -t programs < <(cd "$ROOT" && printf '%s\n' tests/unit/test_*.c | sed "s|^|$BUILD/everywhere/arm64/|; s/\.c$//")
    PKG_CONFIG_SYSROOT_DIR=$libraries PKG_CONFIG_LIBDIR=$libraries/usr/lib/aarch64-linux-gnu/pkgconfig \
        build arm64 CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar CFLAGS=-O2 LDFLAGS="-Wl,-rpath-link,$path" \
        CPPFLAGS="-isystem $libraries/usr/include" "${programs[@]}"
    equal "scalar neon" "$(levels_of "${qemu[@]}" "$built/rendercli" | xargs)"
    is_the_same_everywhere "${qemu[@]}" "$built/rendercli"
    for program in "${programs[@]}"; do
        mkdir "${program##*/}"
        (cd "${program##*/}" && DEPTH=quick "${qemu[@]}" "$program")
    done
}

# shellcheck shell=bash
# The pixels depend on neither the processor, the threads, the compiler nor the libraries.
# shellcheck source=tests/everywhere/lib.sh
source "$ROOT/tests/everywhere/lib.sh"

# With more threads than frames, they share the frames' strips and tiles.
test_every_cpu_level_and_thread_count() {
    passes_goldens_at_every_level "1 3 64" rendercli
}

# IEEE 754 fixes the result of each of these. The others' last bits differ between machines and releases.
test_only_exact_libm_functions_are_called() {
    local exact='(sqrt|fabs|floor|ceil|trunc|l{0,2}round|l{0,2}rint|nearbyint|fmod|remainder|remquo|modf|fmin|fmax'
    exact+='|copysign|ldexp|frexp|scalbn|ilogb|nextafter)f?'
    nm -D --defined-only --format=just-symbols "$(cc -print-file-name=libm.so.6)" | cut -d@ -f1 | sort -u >libm
    nm --undefined-only --format=just-symbols "$BUILD/librendercli.a" | sort -u | comm -12 libm - >called
    grep -qx sqrt called
    equal "" "$(grep -vxE "$exact" called || true)"
}

slow_gcc_unoptimized_without_isal() {
    build gcc-O0 CC='ccache gcc' CFLAGS=-O0 ISAL=no
    if ldd "$built/rendercli" | grep isal; then fail "is linked with ISA-L"; fi
    passes_goldens "$built/rendercli" test
}

# Most of its objects are those of the build without ISA-L, which ccache has.
slow_gcc_unoptimized() {
    build gcc-O0-isal CC='ccache gcc' CFLAGS=-O0
    is_the_same_everywhere "$built/rendercli"
}

# The compiler may now use every instruction of this processor, fused multiply-add among them.
slow_gcc_optimized_for_this_processor_without_isal() {
    build gcc-O3 CC=gcc CFLAGS='-O3 -march=native' ISAL=no
    is_the_same_everywhere "$built/rendercli"
}

slow_clang_unoptimized_without_isal() {
    build clang-O0 CC=clang CFLAGS=-O0 ISAL=no
    is_the_same_everywhere "$built/rendercli"
}

slow_clang_optimized() {
    build clang-O3 CC=clang CFLAGS=-O3
    is_the_same_everywhere "$built/rendercli"
}

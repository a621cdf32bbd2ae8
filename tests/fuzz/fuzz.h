/* The libFuzzer targets. One program holds them all; FUZZ_TARGET names the one to run. The working folder is
 * the target's scratch folder, and holds the files that inputs may name. */
#ifndef RC_TESTS_FUZZ_H
#define RC_TESTS_FUZZ_H

#include "core/capture/bench.h"

/* Freed after each input. */
extern rc_arena arena;
extern rc_error err;
/* The most bytes that the library gets from one read(). */
extern size_t longest_read;

/* The input is in the file `path` too, if the target has a file. */
typedef rc_status fuzz_reader(const char *path, rc_bytes input);
fuzz_reader fuzz_scene, fuzz_camera, fuzz_suite, fuzz_level, fuzz_tiled, fuzz_model, fuzz_mtl, fuzz_bench,
    fuzz_verilog, fuzz_vhdl, fuzz_simulator, fuzz_vcd, fuzz_png, fuzz_ppm, fuzz_bmp, fuzz_raw, fuzz_hex,
    fuzz_report;

__attribute__((noreturn)) void finding(const char *format, ...) RC_PRINTF(1);
void save(const char *path, const void *data, size_t size);
/* A number that depends only on the input, for choices that its format has no place for. */
uint32_t choice_of(rc_bytes input);
void expect_same_pixels(const rc_image *a, const rc_image *b, const char *what);

/* Whether its decoder is quick to start. */
bool has_small_pictures(const rc_bench *bench);
/* Gives it all the samples, and takes its frames. */
rc_status feed_decoder(rc_decoder *decoder, const rc_samples *samples);
rc_status conclude_decoder(rc_decoder *decoder);
/* Runs the bench's decoder on samples that depend only on `seed`. */
rc_status drive_decoder(const rc_bench *bench, const int *widths, uint32_t seed);

/* Changes one value of a JSON text as its type allows, or with no type to anything. Returns the new size, or
 * 0 if the text is not JSON or would not fit. */
size_t mutate_json(const rc_type *type, uint8_t *data, size_t size, size_t room, unsigned seed);

#endif

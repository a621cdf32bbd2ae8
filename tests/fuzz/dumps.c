/* The target whose input is a digit, which picks a bench, and then a value change dump. */
#include "core/base/checksum.h"
#include "core/capture/capture.h"
#include "core/capture/dump/dump.h"
#include "tests/fuzz/fuzz.h"

enum { BENCHES = 5, SHORTEST_READ = 16 };

static rc_status capture_frames(const rc_bench *bench, rc_checksum *frames)
{
    static const rc_progress progress;
    rc_source *source;
    rc_capture *capture;
    RC_TRY(rc_dump_open(&arena, bench, 0, &progress, &source, &err));
    RC_TRY(rc_capture_start(&arena, bench, source, &(rc_capture_options){0, &progress}, &capture, &err));
    for (int frame = 0; frame < bench->frames; frame++) {
        rc_captured captured;
        RC_TRY(rc_capture_next(capture, &captured, &err));
        const rc_image *image = captured.image;
        rc_checksum_add(frames, image->pixels, rc_image_stride(image) * (size_t)image->height);
    }
    rc_decoder_report report = {0};
    RC_TRY(rc_json_create(&arena, &report.details, &err));
    return rc_capture_finish(capture, &report, &err);
}

/* No input fills the reader's buffer, so short reads, as from a pipe, make it meet a word that is split. */
static void expect_same_in_pieces(const rc_bench *bench, size_t size, rc_status status, rc_checksum frames)
{
    rc_checksum again = {0};
    longest_read = size;
    const rc_status in_pieces = capture_frames(bench, &again);
    longest_read = SIZE_MAX;
    if ((in_pieces == RC_OK) != (status == RC_OK) || (status == RC_OK && again.low != frames.low))
        finding("reads of %zu bytes give another result: %s", size, err.message);
}

rc_status fuzz_vcd(const char *path, rc_bytes input)
{
    /* An FST file would start fst2vcd. */
    if (input.size < 2 || input.data[1] == 0 || input.data[1] == 0xfe)
        return RC_OK;
    save("input.vcd", input.data + 1, input.size - 1);
    rc_bench bench;
    RC_TRY(rc_arena_printf(&arena, &path, &err, "dump-%d.json", (input.data[0] & 15) % BENCHES));
    if (rc_bench_load(&arena, path, &bench, &err) != RC_OK)
        finding("%s", err.message);
    rc_checksum frames = {0};
    const rc_status status = capture_frames(&bench, &frames);
    const uint32_t choice = choice_of(input);
    if (choice % 2)
        expect_same_in_pieces(&bench, SHORTEST_READ + (choice >> 24), status, frames);
    return status;
}

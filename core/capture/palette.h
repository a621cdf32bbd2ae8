/* A bench's `palette`: a list of colours, or the `$readmemh` file that the design itself loads. */
#ifndef RC_CAPTURE_PALETTE_H
#define RC_CAPTURE_PALETTE_H

#include "core/base/input_files.h"
#include "core/json/json.h"

enum { RC_MAX_CHANNEL_BITS = 16, RC_MAX_PALETTE_SIZE = 1 << 16 };

typedef struct rc_palette_entry {
    uint16_t channels[3];
    bool given; /* a file may skip addresses */
} rc_palette_entry;

typedef struct rc_capture_palette {
    RC_LIST(rc_palette_entry) entries;
    int bits[3]; /* of red, green and blue */
} rc_capture_palette;

extern const rc_type rc_capture_palette_type;

/* `item` has been checked against that type. A file goes on `files`. */
rc_status rc_capture_palette_read(rc_arena *arena, const rc_json *bench, const cJSON *item,
                                  rc_input_files *files, rc_capture_palette *out, rc_error *err);

#endif

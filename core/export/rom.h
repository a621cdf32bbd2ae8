/* ROM images, as text for $readmemh. */
#ifndef RC_EXPORT_ROM_H
#define RC_EXPORT_ROM_H

#include "core/export/writer.h"

/* A memory word of any width, filled from the top. Starts as {0}. */
typedef struct rc_rom_word {
    int bits;
    uint8_t values[512]; /* a bit each, highest first */
} rc_rom_word;

/* The bits of an index into that many things; at least 1. */
int rc_rom_index_bits(int64_t count);
void rc_rom_word_append(rc_rom_word *word, int64_t value, int bits);
/* As hex digits. */
void rc_rom_word_print(FILE *file, const rc_rom_word *word);

typedef struct rc_rom {
    const char *name, *comment;
    size_t count, per_line;
    int bits; /* of `values` */
    const uint32_t *values;
    const rc_rom_word *words; /* in place of `values` */
} rc_rom;

rc_status rc_rom_write(const rc_core_writer *writer, const rc_rom *rom, rc_error *err);

#endif

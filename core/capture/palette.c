#include "core/capture/palette.h"

#include "core/base/path.h"
#include "core/base/text.h"

#include <string.h>

enum { MAX_FILE_SIZE = 1 << 24 };

#define SPACE " \t\r\n\f\v"

static const rc_field FILE_FIELDS[] = {
    {"file", RC_PATH, RC_REQUIRED, "`$readmemh` text, with a word for each colour."},
    {"bits", RC_LIST_OF(RC_INTEGER(1, RC_MAX_CHANNEL_BITS), 3, 3), RC_REQUIRED,
     "Of red, green and blue in a word, which has red on top."},
    {0},
};

const rc_type rc_capture_palette_type = {RC_KIND_EITHER, .item = RC_LIST_OF(RC_COLOR, 1, RC_MAX_PALETTE_SIZE),
                                         .other = RC_RECORD("palette", FILE_FIELDS)};

/* Stops at a block comment that never ends. */
static const char *skip_space_and_comments(const char *at)
{
    for (;;) {
        at += strspn(at, SPACE);
        const char *end = strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") : NULL;
        if (end)
            at = end + 2;
        else if (strncmp(at, "//", 2) == 0)
            at += strcspn(at, "\r\n");
        else
            return at;
    }
}

/* A number too large for any palette becomes UINT64_MAX. False unless it is hex digits up to its end. */
static bool scan_hex(const char **cursor, uint64_t *out)
{
    if (rc_hex_digit(**cursor) < 0)
        return false;
    for (*out = 0; rc_hex_digit(**cursor) >= 0 || **cursor == '_'; ++*cursor)
        if (**cursor != '_')
            *out = *out >> 56 ? UINT64_MAX : *out << 4 | (uint64_t)rc_hex_digit(**cursor);
    return !**cursor || strchr(SPACE "/", **cursor);
}

static rc_status store_word(rc_arena *arena, rc_capture_palette *palette, size_t address, uint64_t word,
                            rc_error *err)
{
    while (palette->entries.count <= address)
        RC_PUSH(arena, palette->entries, (rc_palette_entry){0}, err);
    rc_palette_entry *entry = &palette->entries.items[address];
    entry->given = true;
    for (int channel = 2; channel >= 0; word >>= palette->bits[channel--])
        entry->channels[channel] = (uint16_t)(word & ((1u << palette->bits[channel]) - 1));
    return RC_OK;
}

static rc_status read_words(rc_arena *arena, const char *path, rc_capture_palette *out, rc_error *err)
{
    const char *text;
    RC_TRY(rc_file_read_text(arena, path, MAX_FILE_SIZE, &text, err));
    const int word_bits = out->bits[0] + out->bits[1] + out->bits[2];
    uint64_t address = 0, word = 0;
    for (const char *at = text; *(at = skip_space_and_comments(at));) {
        const char *start = at;
        const bool is_address = *at == '@';
        at += is_address;
        if (!scan_hex(&at, is_address ? &address : &word))
            return rc_bad_text(err, path, text, at, "expected a hex digit, with no X or Z");
        if (is_address)
            continue;
        if (word >> word_bits)
            return rc_bad_text(err, path, text, start, "this word has more than the %d bits of \"bits\"",
                               word_bits);
        if (address >= RC_MAX_PALETTE_SIZE)
            return rc_bad_text(err, path, text, start, "a palette has at most %d colours",
                               RC_MAX_PALETTE_SIZE);
        RC_TRY(store_word(arena, out, (size_t)address++, word, err));
    }
    return out->entries.count ? RC_OK : rc_bad_input(err, "%s: the file has no words", path);
}

rc_status rc_capture_palette_read(rc_arena *arena, const rc_json *bench, const cJSON *item,
                                  rc_input_files *files, rc_capture_palette *out, rc_error *err)
{
    *out = (rc_capture_palette){.bits = {8, 8, 8}};
    if (cJSON_IsArray(item)) {
        for (const cJSON *listed = item->child; listed; listed = listed->next) {
            rc_color color = 0;
            rc_color_parse(listed->valuestring, &color);
            RC_TRY(store_word(arena, out, out->entries.count, rc_color_hex(color), err));
        }
        return RC_OK;
    }
    const char *path;
    rc_json_ints(rc_json_get(item, "bits"), 3, out->bits);
    RC_TRY(rc_path_resolve(arena, bench->path, rc_json_text(item, "file"), &path, err));
    RC_TRY(rc_input_files_add(files, path, err));
    RC_TRY_AT(bench, rc_json_get(item, "file"), err, read_words(arena, path, out, err));
    return RC_OK;
}

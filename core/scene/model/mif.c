#include "core/scene/model/mif.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { MAX_FILE_SIZE = 512 << 20, MAX_DEPTH = 1 << 21, LIMBS = 11 };
/* Ranges may overlap, so a short file could ask for any amount of work. */
enum { MAX_WRITES = 16 * MAX_DEPTH };

/* A big integer, least significant limb first. It is wider than the widest ROM word, of 9 * 32 + 24 bits. */
typedef struct word {
    uint32_t limbs[LIMBS];
} word;

typedef struct reader {
    const char *path, *text, *at;
    rc_mif_format format;
    int width, depth, address_radix, data_radix;
    word *words;
    int64_t writes;
    rc_error *err;
} reader;

#define bad_mif(r, at, ...) rc_bad_text((r)->err, (r)->path, (r)->text, at, __VA_ARGS__)

/* Skips white space and comments. Stops at a % that is never closed. */
static void skip_space(reader *r)
{
    for (;;) {
        const char *closing = *r->at == '%' ? strchr(r->at + 1, '%') : NULL;
        if (closing)
            r->at = closing + 1;
        else if (r->at[0] == '-' && r->at[1] == '-')
            r->at += strcspn(r->at, "\r\n");
        else if (isspace((unsigned char)*r->at))
            r->at++;
        else
            return;
    }
}

static bool is_name_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static bool accept(reader *r, const char *token)
{
    skip_space(r);
    const size_t length = strlen(token);
    if (strncasecmp(r->at, token, length) != 0 ||
        (is_name_character(token[0]) && is_name_character(r->at[length])))
        return false;
    r->at += length;
    return true;
}

static rc_status unexpected(reader *r, const char *wanted)
{
    if (*r->at == '%')
        return bad_mif(r, r->at, "this comment is never closed");
    if (!*r->at)
        return bad_mif(r, r->at, "expected %s, but the file ends", wanted);
    return bad_mif(r, r->at, "expected %s, found \"%.*s\"", wanted,
                   (int)RC_MIN(strcspn(r->at, " \t\r\n"), 100), r->at);
}

static rc_status expect(reader *r, const char *token)
{
    char quoted[16];
    snprintf(quoted, sizeof quoted, "\"%s\"", token);
    return accept(r, token) ? RC_OK : unexpected(r, quoted);
}

static uint32_t bits_at(const word *value, int first, int count)
{
    const uint64_t pair = (uint64_t)value->limbs[first / 32 + 1] << 32 | value->limbs[first / 32];
    return (uint32_t)(pair >> first % 32 & (((uint64_t)1 << count) - 1));
}

static int bit_length(const word *value)
{
    int top = LIMBS - 1;
    while (top > 0 && !value->limbs[top])
        top--;
    return 32 * top + rc_bit_length(value->limbs[top]);
}

/* On overflow the top bit is set, so that the number is refused as too wide. */
static rc_status read_digits(reader *r, int radix, word *out)
{
    skip_space(r);
    *out = (word){0};
    const char *at = r->at;
    for (int digit; (digit = rc_hex_digit(*at)) >= 0 && digit < radix; at++) {
        uint64_t carry = (uint64_t)digit;
        for (int i = 0; i < LIMBS; i++, carry >>= 32) {
            carry += (uint64_t)out->limbs[i] * (uint64_t)radix;
            out->limbs[i] = (uint32_t)carry;
        }
        out->limbs[LIMBS - 1] |= carry ? 1u << 31 : 0;
    }
    if (at == r->at || is_name_character(*at))
        return unexpected(r, radix == 2    ? "a binary number"
                             : radix == 8  ? "an octal number"
                             : radix == 10 ? "a decimal number"
                                           : "a hex number");
    r->at = at;
    return RC_OK;
}

static rc_status read_int(reader *r, int radix, const char *what, int low, int high, int *out)
{
    skip_space(r);
    const char *start = r->at;
    word value;
    RC_TRY(read_digits(r, radix, &value));
    *out = bit_length(&value) < 32 ? (int)value.limbs[0] : INT32_MAX;
    if (*out < low || *out > high)
        return bad_mif(r, start, "%s is out of range; in decimal, it may be %d to %d", what, low, high);
    return RC_OK;
}

static rc_status read_value(reader *r, word *out)
{
    const bool negative = accept(r, "-");
    const char *start = r->at;
    RC_TRY(read_digits(r, r->data_radix, out));
    if (bit_length(out) > r->width)
        return bad_mif(r, start, "this word has more bits than the WIDTH of %d", r->width);
    uint64_t carry = 1;
    for (int i = 0; negative && i < LIMBS; i++, carry >>= 32) {
        carry += ~out->limbs[i];
        out->limbs[i] = (uint32_t)carry;
    }
    return RC_OK;
}

static rc_status read_radix(reader *r, int *out)
{
    static const struct {
        const char *name;
        int radix;
    } RADIXES[] = {{"BIN", 2}, {"OCT", 8}, {"DEC", 10}, {"UNS", 10}, {"HEX", 16}};
    for (size_t i = 0; i < RC_COUNT(RADIXES); i++)
        if (accept(r, RADIXES[i].name)) {
            *out = RADIXES[i].radix;
            return RC_OK;
        }
    return unexpected(r, "BIN, OCT, DEC, UNS or HEX");
}

static rc_status read_width(reader *r)
{
    RC_TRY(read_int(r, 10, "WIDTH", 1, 9999, &r->width));
    const int color_bits = r->width - 9 * r->format.word_bits;
    if (color_bits < 3 || color_bits > 24 || color_bits % 3)
        return bad_mif(r, r->at,
                       "a WIDTH of %d is not nine coordinates of %d bits and three channels of 1 to 8; set "
                       "the scene's trace.word_bits to the file's",
                       r->width, r->format.word_bits);
    return RC_OK;
}

static rc_status read_header(reader *r)
{
    enum { WIDTH, DEPTH, ADDRESS_RADIX, DATA_RADIX };
    static const char *const KEYS[] = {"WIDTH", "DEPTH", "ADDRESS_RADIX", "DATA_RADIX"};
    while (!accept(r, "CONTENT")) {
        int key = WIDTH;
        while (key <= DATA_RADIX && !accept(r, KEYS[key]))
            key++;
        if (key > DATA_RADIX)
            return unexpected(r, "WIDTH, DEPTH, ADDRESS_RADIX, DATA_RADIX or CONTENT");
        RC_TRY(expect(r, "="));
        RC_TRY(key == WIDTH   ? read_width(r)
               : key == DEPTH ? read_int(r, 10, "DEPTH", 1, MAX_DEPTH, &r->depth)
                              : read_radix(r, key == DATA_RADIX ? &r->data_radix : &r->address_radix));
        RC_TRY(expect(r, ";"));
    }
    if (!r->width || !r->depth)
        return bad_mif(r, r->at, "%s must come before CONTENT", KEYS[r->width ? DEPTH : WIDTH]);
    return expect(r, "BEGIN");
}

/* `a : x y;` fills a and the address after it. `[a..b] : x y;` repeats x y from a to b. */
static rc_status read_entry(reader *r)
{
    const bool range = accept(r, "[");
    int first, last = r->depth - 1;
    if (!*r->at)
        return unexpected(r, "\"END;\"");
    RC_TRY(read_int(r, r->address_radix, "the address", 0, last, &first));
    if (range) {
        RC_TRY(expect(r, ".."));
        RC_TRY(read_int(r, r->address_radix, "the range's end", first, last, &last));
        RC_TRY(expect(r, "]"));
    }
    RC_TRY(expect(r, ":"));
    int next = first;
    do {
        if (next > last)
            return unexpected(r, range ? "\";\", as the range is full" : "\";\", as DEPTH is reached");
        RC_TRY(read_value(r, &r->words[next++]));
        if (accept(r, ":"))
            return bad_mif(r, r->at - 1, "the entry before this one has no \";\" at its end");
    } while (!accept(r, ";"));
    r->writes += range ? last - first : 0;
    if (r->writes > MAX_WRITES)
        return bad_mif(r, r->at, "the ranges cover more than the limit of %d words", MAX_WRITES);
    for (int i = next; range && i <= last; i++)
        r->words[i] = r->words[i - (next - first)];
    return RC_OK;
}

static rc_status add_triangle(const reader *r, const word *value, rc_arena *arena, rc_mesh *mesh)
{
    const int bits = r->format.word_bits, color_bits = (r->width - 9 * bits) / 3;
    rc_vec3 corners[3];
    for (int i = 0; i < 9; i++) {
        const int64_t raw = bits_at(value, i * bits, bits);
        corners[i / 3].axis[i % 3] =
            ldexp((double)(raw - (raw >> (bits - 1) << bits)), -r->format.fraction_bits);
    }
    rc_color color = 0;
    for (int i = 0; i < 3; i++)
        color = color << 8 |
                rc_channel_to_8_bits(bits_at(value, 9 * bits + i * color_bits, color_bits), color_bits);
    if (mesh->material_instances.count == 0 ||
        mesh->material_instances.items[mesh->material_instances.count - 1].material.color != color)
        RC_PUSH(arena, mesh->material_instances, (rc_material_instance){.material = rc_material_plain(color)},
                r->err);
    return rc_mesh_add_triangle(arena, mesh, corners, (uint32_t)mesh->material_instances.count - 1, r->err);
}

static rc_status read_file(reader *r, rc_arena *scratch, rc_arena *arena, rc_mesh *mesh)
{
    RC_TRY(rc_file_read_text(scratch, r->path, MAX_FILE_SIZE, &r->text, r->err));
    r->at = r->text;
    RC_TRY(read_header(r));
    RC_NEW(scratch, r->words, r->depth, r->err);
    while (!accept(r, "END"))
        RC_TRY(read_entry(r));
    accept(r, ";");
    skip_space(r);
    if (*r->at)
        return unexpected(r, "nothing after END");
    for (int i = 0; i < r->depth; i++)
        if (bit_length(&r->words[i]) > 0)
            RC_TRY(add_triangle(r, &r->words[i], arena, mesh));
    if (mesh->triangles.count == 0)
        return rc_bad_input(r->err, "%s: every word is zero, so it holds no triangles", r->path);
    return rc_mesh_weld(mesh, r->err);
}

rc_status rc_mif_read(rc_arena *arena, const char *path, rc_mif_format format, rc_mesh *out, rc_error *err)
{
    reader r = {.path = path, .format = format, .address_radix = 16, .data_radix = 16, .err = err};
    rc_arena scratch = {0};
    *out = (rc_mesh){0};
    const rc_status status = read_file(&r, &scratch, arena, out);
    rc_arena_free(&scratch);
    return status;
}

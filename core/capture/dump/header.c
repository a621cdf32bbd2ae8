#include "core/capture/dump/header.h"

#include "core/base/numbers.h"

#include <inttypes.h>
#include <stdlib.h>

/* Some writers put a line or two of their own before the first keyword. */
enum { ALWAYS_KEPT = 100000, MAX_DEPTH = 256, MAX_LEADING_WORDS = 200, MAX_WORDS = 8 };
enum { STORE_SIZE = 1 << 18, MAX_STORED = 1 << 28 };

static const char *const UNITS[] = {"fs", "ps", "ns", "us", "ms", "s", NULL};
static const double UNIT_NANOSECONDS[] = {1e-6, 1e-3, 1, 1e3, 1e6, 1e9};

typedef struct reader {
    rc_vcd_scanner *scanner;
    const char *wanted;
    FILE *copy;
    rc_vcd_header *header;

    char path[RC_MAX_VCD_NAME + 1];
    size_t lengths[MAX_DEPTH];       /* of the path outside each open scope */
    const char *kept[MAX_DEPTH + 1]; /* the path at each depth, once a variable needs it */
    int depth;

    char body[RC_MAX_VCD_NAME + MAX_WORDS]; /* of the latest declaration */
    const char *words[MAX_WORDS];
    int word_count;
    bool too_long;

    char *store; /* names are many and short, so they share blocks */
    size_t room, stored;
} reader;

/* Gives no text at the end of the input. */
static rc_status next_word(reader *r, rc_vcd_word *out, rc_error *err)
{
    rc_vcd_scanner *s = r->scanner;
    *out = (rc_vcd_word){0};
    while (!rc_vcd_take_word(&s->at, s->limit, out) && !s->input->ended)
        RC_TRY(rc_vcd_fill(s, err));
    if (out->text && !out->length)
        return rc_vcd_refuse(s, out->text, "expected the text of a VCD file, or an FST file", err);
    return RC_OK;
}

static void copy_word(const reader *r, rc_vcd_word word)
{
    if (r->copy)
        fprintf(r->copy, "%.*s%c", (int)word.length, word.text, rc_vcd_word_is(word, "$end") ? '\n' : ' ');
}

static rc_status refuse_cut(const reader *r, rc_error *err)
{
    return rc_environment_error(err, "%s: is cut short in its header, before any value",
                                r->scanner->input->path);
}

/* Reads up to $end. The words from `joined` on become one. A code may be any word, even "$end". */
static rc_status read_body(reader *r, int joined, int code_place, rc_error *err)
{
    size_t size = 0;
    r->word_count = 0;
    r->too_long = false;
    r->body[0] = 0;
    for (int i = 0; i < MAX_WORDS; i++)
        r->words[i] = "";
    for (rc_vcd_word word;;) {
        RC_TRY(next_word(r, &word, err));
        if (!word.text)
            return refuse_cut(r, err);
        copy_word(r, word);
        if (rc_vcd_word_is(word, "$end") && r->word_count != code_place)
            return RC_OK;
        if (r->word_count == code_place)
            rc_vcd_declare(r->scanner, word);
        r->too_long |= size + word.length > RC_MAX_VCD_NAME;
        if (r->too_long)
            continue;
        if (r->word_count <= joined) {
            size += r->word_count > 0;
            r->words[r->word_count++] = r->body + size;
        }
        memcpy(r->body + size, word.text, word.length);
        r->body[size += word.length] = 0;
    }
}

static rc_status refuse_declaration(const reader *r, const char *problem, rc_error *err)
{
    return rc_vcd_refuse(r->scanner, r->scanner->at - strlen("$end"), problem, err);
}

static rc_status keep(reader *r, const char *text, const char **out, rc_error *err)
{
    const size_t size = strlen(text) + 1;
    if ((r->stored += size) > MAX_STORED)
        return refuse_declaration(r, "the names are longer together than the limit of 256 MiB", err);
    if (size > r->room) {
        RC_NEW(r->scanner->arena, r->store, STORE_SIZE, err);
        r->room = STORE_SIZE;
    }
    *out = memcpy(r->store, text, size);
    r->store += size;
    r->room -= size;
    return RC_OK;
}

/* A scope with no name adds nothing to the path. */
static rc_status open_scope(reader *r, rc_error *err)
{
    RC_TRY(read_body(r, 1, -1, err));
    const size_t length = strlen(r->path);
    const char *name = r->words[1];
    if (r->depth == MAX_DEPTH || r->too_long || length + 1 + strlen(name) > RC_MAX_VCD_NAME)
        return refuse_declaration(r, "a scope is past the limit of 256 levels or 4,096 characters", err);
    snprintf(r->path + length, sizeof r->path - length, "%s%s", length && *name ? "." : "", name);
    r->lengths[r->depth++] = length;
    r->kept[r->depth] = NULL;
    return RC_OK;
}

static bool is_wanted(const reader *r, const char *reference)
{
    char name[RC_MAX_VCD_NAME + 1];
    reference += *reference == '\\';
    snprintf(name, sizeof name, "%.*s", (int)strcspn(reference, "[("), reference);
    return strcasestr(r->wanted, name);
}

static rc_status add_variable(reader *r, rc_error *err)
{
    static const char *const REALS[] = {"real", "realtime", "shortreal", "real_parameter", NULL};
    static const char *const REGISTERS[] = {"reg", "logic", "integer", NULL};
    enum { TYPE, WIDTH, CODE, REFERENCE };
    RC_TRY(read_body(r, REFERENCE, CODE, err));
    const char *digits = r->words[WIDTH];
    int64_t width;
    if (strcmp(r->words[TYPE], "port") == 0 && *r->words[CODE] == '<')
        return refuse_declaration(r, "this is extended VCD, from $dumpports; use $dumpvars", err);
    if (r->too_long)
        return refuse_declaration(r, "a $var is longer than the limit of 4,096 characters", err);
    if (r->word_count <= REFERENCE || !rc_scan_decimal(&digits, RC_MAX_VCD_WORD, &width) || *digits)
        return refuse_declaration(r, "a $var needs a type, a width of at most 2^24, a code and a name", err);
    rc_vcd_header *header = r->header;
    if (header->variables.count >= ALWAYS_KEPT && r->wanted && !is_wanted(r, r->words[REFERENCE])) {
        header->left_out++;
        return RC_OK;
    }
    if (header->variables.count == RC_MAX_VCD_VARIABLES)
        return refuse_declaration(r, "more than 2^20 variables have the names of the bench's signals", err);
    if (!r->kept[r->depth])
        RC_TRY(keep(r, r->path, &r->kept[r->depth], err));
    /* A string has no width, and may hold a VHDL boolean. */
    rc_vcd_variable variable = {r->kept[r->depth],
                                .width = strcmp(r->words[TYPE], "string") == 0 ? 1 : (int)RC_MAX(width, 1),
                                .is_real = rc_word_index(REALS, r->words[TYPE]) >= 0,
                                .is_register = rc_word_index(REGISTERS, r->words[TYPE]) >= 0,
                                .is_constant = strcmp(r->words[TYPE], "parameter") == 0};
    variable.is_cut = header->is_ghdl_fst && width == 1 && strcmp(r->words[TYPE], "integer") == 0;
    RC_TRY(keep(r, r->words[REFERENCE], &variable.reference, err));
    RC_TRY(keep(r, r->words[CODE], &variable.code, err));
    RC_PUSH(r->scanner->arena, header->variables, variable, err);
    return RC_OK;
}

static rc_status read_timescale(reader *r, rc_error *err)
{
    RC_TRY(read_body(r, 0, -1, err));
    char *unit;
    const double count = strtod(r->body, &unit);
    const int index = rc_word_index(UNITS, unit);
    if (index >= 0 && count > 0 && count <= 1e9)
        r->header->nanoseconds = count * UNIT_NANOSECONDS[index];
    return RC_OK;
}

static rc_status read_declaration(reader *r, rc_vcd_word keyword, rc_error *err)
{
    if (rc_vcd_word_is(keyword, "$var"))
        return add_variable(r, err);
    if (rc_vcd_word_is(keyword, "$scope"))
        return open_scope(r, err);
    if (rc_vcd_word_is(keyword, "$timescale"))
        return read_timescale(r, err);
    if (rc_vcd_word_is(keyword, "$upscope") && r->depth > 0)
        r->path[r->lengths[--r->depth]] = 0;
    const bool is_version = rc_vcd_word_is(keyword, "$version");
    if (!rc_vcd_word_is(keyword, "$end"))
        RC_TRY(read_body(r, 0, -1, err));
    r->header->two_state |= is_version && strstr(r->body, "Verilat");
    r->header->lists_bits_as_declared |=
        is_version && (strstr(r->body, "ModelSim") || strstr(r->body, "Questa"));
    r->header->is_ghdl_fst |= is_version && strstr(r->body, "GHDLFST"); /* its words are joined */
    return RC_OK;
}

static rc_status find_first_keyword(reader *r, rc_vcd_word *out, rc_error *err)
{
    for (int count = 0; count < MAX_LEADING_WORDS; count++) {
        RC_TRY(next_word(r, out, err));
        if (!out->text && count == 0)
            return rc_environment_error(err, "%s: is empty; did the simulation run?",
                                        r->scanner->input->path);
        if (!out->text)
            break;
        if (out->length > 3 && memcmp(out->text, "\xef\xbb\xbf", 3) == 0)
            *out = (rc_vcd_word){out->text + 3, out->length - 3};
        if (*out->text == '$')
            return RC_OK;
    }
    return rc_bad_input(err, "%s: is neither VCD nor FST", r->scanner->input->path);
}

rc_status rc_vcd_read_header(rc_vcd_scanner *scanner, const char *wanted, FILE *copy, rc_vcd_header *out,
                             rc_error *err)
{
    *out = (rc_vcd_header){.nanoseconds = 1};
    reader r = {scanner, wanted, copy, out, .depth = 0};
    rc_vcd_word word;
    RC_TRY(find_first_keyword(&r, &word, err));
    /* Some writers leave out $enddefinitions. */
    while (*word.text != '#' && !rc_vcd_word_is(word, "$dumpvars") &&
           !rc_vcd_word_is(word, "$enddefinitions")) {
        if (*word.text != '$')
            return rc_vcd_refuse(scanner, word.text, "expected a declaration, such as $var", err);
        copy_word(&r, word);
        RC_TRY(read_declaration(&r, word, err));
        RC_TRY(next_word(&r, &word, err));
        if (!word.text)
            return refuse_cut(&r, err);
    }
    if (!rc_vcd_word_is(word, "$enddefinitions"))
        scanner->at = word.text;
    if (copy)
        fputs("$enddefinitions $end\n", copy);
    return RC_OK;
}

void rc_append_nanoseconds(rc_text *text, double nanoseconds)
{
    size_t unit = nanoseconds > 0 ? 0 : 2;
    while (UNITS[unit + 1] && nanoseconds >= UNIT_NANOSECONDS[unit + 1])
        unit++;
    rc_text_append(text, "%.12g %s", nanoseconds / UNIT_NANOSECONDS[unit], UNITS[unit]);
}

#include "core/capture/dump/changes.h"

#include "core/base/numbers.h"

#include <stdlib.h>

enum { LOW = RC_VCD_VALID, HIGH = RC_VCD_VALID | RC_VCD_HIGH, UNKNOWN = RC_VCD_VALID | RC_VCD_UNKNOWN };

const uint8_t rc_vcd_digits[256] = {
    ['0'] = LOW,     ['l'] = LOW,     ['L'] = LOW,     ['1'] = HIGH,    ['h'] = HIGH,
    ['H'] = HIGH,    ['x'] = UNKNOWN, ['X'] = UNKNOWN, ['z'] = UNKNOWN, ['Z'] = UNKNOWN,
    ['u'] = UNKNOWN, ['U'] = UNKNOWN, ['w'] = UNKNOWN, ['W'] = UNKNOWN, ['-'] = UNKNOWN};

static const char NOT_A_CHANGE[] =
    "expected a time, or a value of a declared variable; is other output mixed in?";

/* Open addressing, with at least four slots for each code, so that most misses take one look. */
struct rc_vcd_slot {
    uint64_t key;     /* 0 if the slot is free */
    const char *code; /* needed only for one that is longer than the key */
    uint32_t index;
    uint32_t alias; /* the slot of the next entry with this code, or 0 */
};

static inline struct rc_vcd_slot *find_slot(const rc_vcd_changes *changes, rc_vcd_word code)
{
    const uint64_t key = rc_vcd_code_key(code), last = UINT64_MAX >> changes->shift;
    const bool is_long = code.length >= sizeof key;
    for (uint64_t at = rc_vcd_code_hash(code) >> changes->shift;; at = (at + 1) & last) {
        struct rc_vcd_slot *slot = &changes->slots[at];
        if (!slot->key || (slot->key == key && (!is_long || rc_vcd_word_is(code, slot->code))))
            return slot;
    }
}

rc_status rc_vcd_changes_start(rc_vcd_scanner *scanner, rc_strings codes, rc_vcd_listener *listener,
                               void *context, rc_vcd_changes *out, rc_error *err)
{
    const int bits = RC_MAX(rc_bit_length(4 * codes.count), 10);
    *out = (rc_vcd_changes){scanner, listener, context, .shift = 64 - bits};
    /* Aliases lie after the table itself. */
    uint32_t used = UINT32_C(1) << bits;
    RC_NEW(scanner->arena, out->slots, used + codes.count, err);
    for (size_t i = 0; i < codes.count; i++) {
        char padded[sizeof(uint64_t)] = {0};
        rc_vcd_word code = {codes.items[i], strlen(codes.items[i])};
        if (code.length < sizeof padded)
            code.text = memcpy(padded, code.text, code.length);
        struct rc_vcd_slot *slot = find_slot(out, code);
        const uint32_t alias = slot->key ? used++ : 0;
        if (alias)
            out->slots[alias] = *slot;
        *slot = (struct rc_vcd_slot){rc_vcd_code_key(code), codes.items[i], (uint32_t)i, alias};
    }
    return RC_OK;
}

static inline const char *pass_on(const rc_vcd_changes *changes, rc_vcd_value value, rc_vcd_word code)
{
    if (code.length == 0)
        return "a value has no code after it";
    const struct rc_vcd_slot *slot = find_slot(changes, code);
    if (!slot->key)
        return rc_vcd_may_be_declared(changes->scanner, code) ? NULL : NOT_A_CHANGE;
    const char *problem;
    while (!(problem = changes->listener(changes->context, slot->index, value)) && slot->alias)
        slot = &changes->slots[slot->alias];
    return problem;
}

/* A few writers give fractions. */
static const char *read_time(rc_vcd_changes *changes, rc_vcd_word word)
{
    const char *at = word.text + 1, *end = word.text + word.length;
    uint64_t whole = 0;
    for (; *at >= '0' && *at <= '9' && whole < UINT64_MAX / 100; at++)
        whole = 10 * whole + (uint64_t)(*at - '0');
    char *stop = (char *)at;
    const double time = at < end && whole + (*at == '.') > 0 ? strtod(word.text + 1, &stop) : (double)whole;
    if (stop != end || word.length == 1 || time > 1e30)
        return "expected a time";
    if (time < changes->time)
        return "time goes backwards";
    changes->next_time = time;
    changes->whole = time > changes->time;
    return NULL;
}

static const char *read_keyword(rc_vcd_changes *changes, rc_vcd_word word)
{
    if (rc_vcd_word_is(word, "$dumpoff") || rc_vcd_word_is(word, "$dumpon"))
        changes->off = rc_vcd_word_is(word, "$dumpoff");
    else if (rc_vcd_word_is(word, "$var") || rc_vcd_word_is(word, "$scope") || rc_vcd_word_is(word, "$date"))
        return "a second header starts";
    else if (!rc_vcd_word_is(word, "$end") && !rc_vcd_word_is(word, "$dumpvars") &&
             !rc_vcd_word_is(word, "$dumpall"))
        changes->in_comment = true;
    return NULL;
}

static char kind_of(char first)
{
    const char lower = (char)(first | 0x20);
    return (char)(lower == 'b' || lower == 'r' || lower == 's' ? lower : 0);
}

/* A line such as "running" would take the next change for its code. */
static inline bool is_lone_word(rc_vcd_word word)
{
    const char after = word.text[word.length];
    if (after != '\n' && after != '\r')
        return false;
    size_t at = 1;
    while (rc_vcd_digits[(unsigned char)word.text[at]])
        at++;
    return kind_of(*word.text) != 'b' || at < word.length;
}

/* Reads whole changes from the scanner's buffer, until the step or the buffer ends. */
static rc_status read_buffered(rc_vcd_changes *changes, rc_error *err)
{
    rc_vcd_scanner *s = changes->scanner;
    const char *at = s->at, *const limit = s->limit;
    for (rc_vcd_word word, code; !changes->whole && rc_vcd_take_word(&at, limit, &word);) {
        const char first = *word.text, kind = kind_of(first), *problem = NULL;
        const bool is_bit = rc_vcd_digits[(unsigned char)first];
        if (changes->in_comment && word.length) {
            changes->in_comment = !rc_vcd_word_is(word, "$end");
        } else if (is_bit && word.length > 1) {
            problem = pass_on(changes, (rc_vcd_value){'b', {word.text, 1}},
                              (rc_vcd_word){word.text + 1, word.length - 1});
        } else if (kind && is_lone_word(word)) {
            problem = NOT_A_CHANGE;
        } else if (kind || is_bit) {
            if (!rc_vcd_take_word(&at, limit, &code)) {
                at = word.text;
                break;
            }
            problem = pass_on(changes,
                              is_bit ? (rc_vcd_value){'b', word}
                                     : (rc_vcd_value){kind, {word.text + 1, word.length - 1}},
                              code);
        } else {
            problem = first == '#'   ? read_time(changes, word)
                      : first == '$' ? read_keyword(changes, word)
                                     : NOT_A_CHANGE;
        }
        if (problem)
            return rc_vcd_refuse(s, word.text, problem, err);
    }
    s->at = at;
    return RC_OK;
}

rc_status rc_vcd_read_step(rc_vcd_changes *changes, rc_error *err)
{
    rc_vcd_scanner *s = changes->scanner;
    changes->time = changes->next_time;
    changes->whole = false;
    RC_TRY(read_buffered(changes, err));
    if (changes->whole)
        return RC_OK;
    if (!s->input->ended)
        return rc_vcd_fill(s, err);
    if (s->at < s->limit || changes->in_comment)
        return rc_environment_error(err, "%s: is cut short in the middle of a %s", s->input->path,
                                    changes->in_comment ? "keyword or comment" : "value");
    changes->whole = changes->ended = true;
    return RC_OK;
}

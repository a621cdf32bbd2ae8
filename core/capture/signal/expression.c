#include "core/capture/signal/expression.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <stdlib.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

enum { MAX_LENGTH = 500, MAX_INDEX = 1 << 20 };

typedef struct parser {
    const char *at;
    const rc_ports *ports;
    FILE *verilog;
    rc_error *err;
    rc_signal_bit bits[RC_MAX_SIGNAL_BITS];
    int bit_count;
    bool untraced; /* `bits` is not the whole expression */
} parser;

size_t rc_identifier_length(const char *text)
{
    return strspn(text, LETTERS) ? strspn(text, LETTERS "0123456789$") : 0;
}

bool rc_is_identifier(const char *text)
{
    return text[0] && !text[rc_identifier_length(text)];
}

bool rc_is_register_path(const char *text)
{
    do {
        const size_t length = rc_identifier_length(text);
        if (length == 0)
            return false;
        int64_t index;
        for (text += length; *text == '['; text++) {
            text++;
            if (!rc_scan_decimal(&text, INT32_MAX, &index) || *text != ']')
                return false;
        }
    } while (*text++ == '.');
    return text[-1] == 0;
}

rc_status rc_ports_find(const rc_ports *ports, const char *name, size_t length, const rc_port **out,
                        rc_error *err)
{
    for (size_t i = 0; i < ports->count; i++) {
        *out = &ports->items[i];
        if (strlen((*out)->name) == length && strncmp((*out)->name, name, length) == 0)
            return RC_OK;
    }
    rc_error_set(err, "the design has no port \"%.*s\"; it has %s", (int)length, name,
                 ports->count ? "" : "none");
    for (size_t i = 0; i < ports->count; i++)
        rc_error_append(err, "%s%s", i ? ", " : "", ports->items[i].name);
    return RC_ENVIRONMENT_ERROR;
}

static void emit(const parser *p, const char *text, size_t length)
{
    if (p->verilog)
        fwrite(text, 1, length, p->verilog);
}

static bool take(parser *p, char wanted)
{
    p->at += strspn(p->at, " ");
    if (*p->at != wanted)
        return false;
    emit(p, p->at++, 1);
    return true;
}

static bool take_number(parser *p, int64_t *out)
{
    p->at += strspn(p->at, " ");
    const char *start = p->at;
    if (!rc_scan_decimal(&p->at, MAX_INDEX, out))
        return false;
    emit(p, start, (size_t)(p->at - start));
    return true;
}

static rc_status bad_syntax(const parser *p)
{
    return rc_bad_input(p->err,
                        "%s%.40s%s; expected a port, a slice, a concatenation or an inversion, such as "
                        "rgb[5:4], {r1, r0} or ~blank",
                        *p->at ? "cannot read \"" : "ends too soon", p->at, *p->at ? "\"" : "");
}

static void add_bit(parser *p, rc_signal_bit bit)
{
    if (p->bit_count < RC_MAX_SIGNAL_BITS)
        p->bits[p->bit_count++] = bit;
    else
        p->untraced = true;
}

static void add_bits(parser *p, const rc_port *port, int highest, int lowest)
{
    p->untraced |= highest < lowest;
    for (int position = highest; position >= lowest && !p->untraced; position--)
        add_bit(p, (rc_signal_bit){port, position, false});
}

static int position_of(const rc_port *port, int64_t index)
{
    return (int)(port->ascending ? port->low + port->width - 1 - index : index - port->low);
}

static rc_status read_port(parser *p, int *width)
{
    const size_t length = rc_identifier_length(p->at);
    const rc_port *port = NULL;
    if (length == 0)
        return bad_syntax(p);
    if (p->ports)
        RC_TRY(rc_ports_find(p->ports, p->at, length, &port, p->err));
    emit(p, "dut.", 4);
    emit(p, p->at, length);
    p->at += length;
    *width = port ? port->width : 1;
    if (!take(p, '[')) {
        add_bits(p, port, *width - 1, 0);
        return RC_OK;
    }

    int64_t left, right;
    if (!take_number(p, &left))
        return bad_syntax(p);
    right = left;
    if ((take(p, ':') && !take_number(p, &right)) || !take(p, ']'))
        return bad_syntax(p);
    *width = (int)llabs(left - right) + 1;
    if (port && (RC_MIN(left, right) < port->low || RC_MAX(left, right) >= port->low + port->width))
        return rc_environment_error(p->err, "\"%s\" has only the bits %d to %d", port->name, port->low,
                                    port->low + port->width - 1);
    if (port)
        add_bits(p, port, position_of(port, left), position_of(port, right));
    return RC_OK;
}

/* Such as 2'b00, for a channel that the design lacks. */
static rc_status read_constant(parser *p, int64_t bits, int *width)
{
    const size_t digits = strncmp(p->at, "'b", 2) == 0 ? strspn(p->at + 2, "01") : 0;
    if (digits == 0 || (int64_t)digits > bits)
        return bad_syntax(p);
    emit(p, p->at, digits + 2);
    p->at += digits + 2;
    for (int64_t i = bits; i > 0 && !p->untraced; i--)
        add_bit(p, (rc_signal_bit){.inverted = i <= (int64_t)digits && p->at[-i] == '1'});
    *width = (int)bits;
    return RC_OK;
}

static rc_status read_signal(parser *p, int *width)
{
    int64_t bits;
    *width = 0;
    if (take(p, '~') || take(p, '!')) {
        const bool logical = p->at[-1] == '!';
        const int first = p->bit_count;
        emit(p, "(", 1);
        RC_TRY(read_signal(p, width));
        emit(p, ")", 1);
        for (int i = first; i < p->bit_count; i++)
            p->bits[i].inverted = !p->bits[i].inverted;
        p->untraced |= logical && *width > 1;
        *width = logical ? 1 : *width;
        return RC_OK;
    }
    if (take(p, '(')) {
        RC_TRY(read_signal(p, width));
        return take(p, ')') ? RC_OK : bad_syntax(p);
    }
    if (!take(p, '{'))
        return take_number(p, &bits) ? read_constant(p, bits, width) : read_port(p, width);
    do {
        int part = 0;
        RC_TRY(read_signal(p, &part));
        *width = RC_MIN(*width + part, MAX_INDEX);
    } while (take(p, ','));
    return take(p, '}') ? RC_OK : bad_syntax(p);
}

rc_status rc_signal_translate(const char *text, const rc_ports *ports, FILE *verilog, int *width,
                              rc_error *err)
{
    if (strlen(text) > MAX_LENGTH)
        return rc_bad_input(err, "is longer than the limit of %d characters", MAX_LENGTH);
    parser p = {.at = text, .ports = ports, .verilog = verilog, .err = err};
    RC_TRY(read_signal(&p, width));
    p.at += strspn(p.at, " ");
    return *p.at ? bad_syntax(&p) : RC_OK;
}

bool rc_signal_trace(const char *text, const rc_ports *ports, rc_signal_bit bits[RC_MAX_SIGNAL_BITS])
{
    rc_error ignored;
    parser p = {.at = text, .ports = ports, .err = &ignored};
    int width;
    const bool traced = read_signal(&p, &width) == RC_OK && !p.untraced;
    memcpy(bits, p.bits, sizeof p.bits);
    return traced;
}

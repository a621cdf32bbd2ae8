/* A recursive descent parser. */
#include "core/capture/signal/expression.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LENGTH = 500, MAX_INDEX = 1 << 20 };

typedef struct parser {
    rc_arena *arena;
    const char *at;
    const rc_nets *nets; /* if NULL, any name will do */
    FILE *verilog;       /* may be NULL */
    rc_error *err;
} parser;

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

static bool take_index(parser *p, int64_t *out)
{
    const bool negative = take(p, '-');
    if (!take_number(p, out))
        return false;
    *out = negative ? -*out : *out;
    return true;
}

static rc_status bad_syntax(const parser *p)
{
    return rc_bad_input(
        p->err,
        "%s%.40s%s; expected a signal, a slice, a concatenation, an inversion, or single bits "
        "joined by & or |, such as rgb[5:4], {r1, r0}, ~blank or valid & ready",
        *p->at ? "cannot read \"" : "ends too soon", p->at, *p->at ? "\"" : "");
}

static rc_status append(const parser *p, rc_expression *out, rc_slice slice)
{
    if (slice.width > 0)
        RC_PUSH(p->arena, out->slices, slice, p->err);
    out->width += slice.width;
    return RC_OK;
}

static int position_of(const rc_net *net, int64_t index)
{
    return (int)(net->ascending ? net->low + net->width - 1 - index : index - net->low);
}

static rc_status select_bits(const parser *p, const rc_net *net, int64_t left, int64_t right,
                             rc_expression *out)
{
    if (RC_MIN(left, right) < net->low || RC_MAX(left, right) >= net->low + net->width)
        return rc_environment_error(p->err, "\"%s\" has only the bits %d to %d", net->name, net->low,
                                    net->low + net->width - 1);
    const int top = position_of(net, left), bottom = position_of(net, right);
    if (top < bottom && net->either_way) {
        for (int position = top; position <= bottom; position++)
            RC_TRY(append(p, out, (rc_slice){net, .position = position, .width = 1}));
        return RC_OK;
    }
    if (top < bottom)
        return rc_environment_error(p->err,
                                    "\"%s\" is declared the other way round; write [%" PRId64 ":%" PRId64 "]",
                                    net->name, right, left);
    return append(p, out, (rc_slice){net, .position = bottom, .width = top - bottom + 1});
}

static rc_status read_net(parser *p, rc_expression *out)
{
    size_t length = rc_net_path_length(p->at);
    const rc_net *net = NULL;
    if (length == 0)
        return bad_syntax(p);
    if (p->nets)
        RC_TRY(rc_nets_find_start(p->nets, p->at, &length, &net, p->err));
    emit(p, "dut.", 4);
    emit(p, net ? net->name : p->at, net ? strlen(net->name) : length);
    p->at += length;
    if (!take(p, '['))
        return net ? append(p, out, (rc_slice){net, .width = net->width}) : RC_OK;

    int64_t left, right;
    if (!take_index(p, &left))
        return bad_syntax(p);
    right = left;
    if ((take(p, ':') && !take_index(p, &right)) || !take(p, ']'))
        return bad_syntax(p);
    return net ? select_bits(p, net, left, right, out) : RC_OK;
}

/* Such as 2'b00, for a channel that the design lacks. */
static rc_status read_constant(parser *p, int64_t bits, rc_expression *out)
{
    const size_t digits = strncmp(p->at, "'b", 2) == 0 ? strspn(p->at + 2, "01") : 0;
    if (digits == 0 || (int64_t)digits > bits)
        return bad_syntax(p);
    emit(p, p->at, digits + 2);
    RC_TRY(append(p, out, (rc_slice){.width = (int)bits - (int)digits}));
    for (p->at += 2; *p->at == '0' || *p->at == '1'; p->at++)
        RC_TRY(append(p, out, (rc_slice){.width = 1, .inverted = *p->at == '1'}));
    return RC_OK;
}

static rc_status read_operand(parser *p, rc_expression *out);
static rc_status read_expression(parser *p, rc_expression *out);

static rc_status append_all(const parser *p, const rc_expression *from, bool invert, rc_expression *out)
{
    for (size_t i = 0; i < from->slices.count; i++) {
        rc_slice slice = from->slices.items[i];
        slice.inverted ^= invert;
        RC_TRY(append(p, out, slice));
    }
    return RC_OK;
}

/* `~` inverts each bit. `!` gives one bit, which is 1 if all are 0. */
static rc_status read_inversion(parser *p, bool logical, rc_expression *out)
{
    rc_expression *operand;
    RC_NEW(p->arena, operand, 1, p->err);
    emit(p, "(", 1);
    RC_TRY(read_operand(p, operand));
    emit(p, ")", 1);
    if (logical && operand->width > 1)
        return append(p, out, (rc_slice){.operand = operand, .width = 1, .inverted = true});
    return append_all(p, operand, true, out);
}

static rc_status read_operand(parser *p, rc_expression *out)
{
    int64_t bits;
    if (take(p, '~') || take(p, '!'))
        return read_inversion(p, p->at[-1] == '!', out);
    if (take(p, '(')) {
        RC_TRY(read_expression(p, out));
        return take(p, ')') ? RC_OK : bad_syntax(p);
    }
    if (!take(p, '{'))
        return take_number(p, &bits) ? read_constant(p, bits, out) : read_net(p, out);
    do
        RC_TRY(read_expression(p, out));
    while (take(p, ','));
    return take(p, '}') ? RC_OK : bad_syntax(p);
}

/* As in Verilog, the loosest first. */
static const char *const OPERATORS[] = {"||", "&&", "|", "&"};

static bool take_operator(parser *p, const char *wanted)
{
    p->at += strspn(p->at, " ");
    const size_t length = strlen(wanted);
    if (strspn(p->at, wanted) != length)
        return false;
    emit(p, p->at, length);
    p->at += length;
    return true;
}

/* Operands joined by one of OPERATORS. An AND is the inverted OR of their inversions. */
static rc_status read_operation(parser *p, size_t level, rc_expression *out)
{
    if (level == RC_COUNT(OPERATORS))
        return read_operand(p, out);
    const char *joint = OPERATORS[level];
    rc_expression operand = {0}, *all;
    RC_TRY(read_operation(p, level + 1, &operand));
    if (!take_operator(p, joint))
        return append_all(p, &operand, false, out);
    RC_NEW(p->arena, all, 1, p->err);
    for (bool more = true;; more = take_operator(p, joint)) {
        if (p->nets && operand.width != 1)
            return rc_bad_input(p->err, "%s joins single bits, and here one side has %d", joint,
                                operand.width);
        RC_TRY(append_all(p, &operand, joint[0] == '&', all));
        if (!more)
            return append(p, out, (rc_slice){.operand = all, .width = 1, .inverted = joint[0] == '&'});
        operand = (rc_expression){0};
        RC_TRY(read_operation(p, level + 1, &operand));
    }
}

static rc_status read_expression(parser *p, rc_expression *out)
{
    return read_operation(p, 0, out);
}

static rc_status parse(parser p, rc_expression *out)
{
    *out = (rc_expression){0};
    if (strlen(p.at) > MAX_LENGTH)
        return rc_bad_input(p.err, "is longer than the limit of %d characters", MAX_LENGTH);
    RC_TRY(read_expression(&p, out));
    p.at += strspn(p.at, " ");
    return *p.at ? bad_syntax(&p) : RC_OK;
}

rc_status rc_expression_parse(rc_arena *arena, const char *text, const rc_nets *nets, rc_expression *out,
                              rc_error *err)
{
    return parse((parser){arena, text, nets, .err = err}, out);
}

rc_status rc_expression_write_resolved(const char *text, const rc_nets *nets, FILE *verilog, rc_error *err)
{
    rc_arena arena = {0};
    rc_expression unused;
    const parser p = {&arena, text, nets, verilog, err};
    const bool needs_brackets = strpbrk(text, "&|"); /* for the caller may compare it */
    emit(&p, "(", needs_brackets);
    const rc_status status = parse(p, &unused);
    emit(&p, ")", needs_brackets);
    rc_arena_free(&arena);
    return status;
}

rc_status rc_expression_write_verilog(const char *text, FILE *verilog, rc_error *err)
{
    return rc_expression_write_resolved(text, NULL, verilog, err);
}

rc_status rc_expression_check_syntax(const char *text, rc_error *err)
{
    return rc_expression_write_verilog(text, NULL, err);
}

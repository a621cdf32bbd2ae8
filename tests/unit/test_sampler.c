/* Random expressions are built here beside their values, a character for each bit, as Verilog defines them.
 */
#include "core/base/text.h"
#include "core/capture/signal/sampler.h"
#include "tests/support/support.h"

enum { NETS = 4, CLOCKS = 3, MAX_BITS = 4000 };

static rc_net nets[NETS] = {{"a", .width = 1},
                            {"b", .width = 12, .low = 4},
                            {"c", .ascending = true, .width = 9, .low = 2},
                            {"d", .width = 71}};
static char net_bits[CLOCKS][NETS][72]; /* the most significant first */

typedef struct built {
    rc_text text;
    char bits[CLOCKS][MAX_BITS];
} built;

static void add_net(built *out)
{
    const int which = random_int(0, NETS - 1);
    const rc_net *net = &nets[which];
    const int first = random_int(0, 1) * random_int(0, net->width - 1),
              last = first ? random_int(first, net->width - 1) : net->width - 1;
    const int top = net->low + net->width - 1;
    rc_text_append(&out->text, "%s", net->name);
    if (first)
        rc_text_append(&out->text, "[%d:%d]", net->ascending ? net->low + first : top - first,
                       net->ascending ? net->low + last : top - last);
    for (int clock = 0; clock < CLOCKS; clock++)
        strncat(out->bits[clock], net_bits[clock][which] + first, (size_t)last - (size_t)first + 1);
}

static void invert(char *bits, bool logical)
{
    if (logical) {
        bits[0] = (char)(strchr(bits, '1') ? '1' : strchr(bits, 'x') ? 'x' : '0');
        bits[1] = 0;
    }
    for (; *bits; bits++)
        *bits = (char)(*bits == 'x' ? 'x' : *bits ^ 1);
}

static void add_expression(built *out, int depth);

/* `!a op !b op ...`, with operators of `level` or tighter and no brackets between them. */
static void add_operation(built *out, int depth, int level)
{
    static const char *const OPERATORS[] = {"||", "&&", "|", "&"};
    const size_t start = strlen(out->bits[0]);
    if (level == RC_COUNT(OPERATORS)) {
        rc_text_append(&out->text, "!");
        add_expression(out, depth);
        for (int clock = 0; clock < CLOCKS; clock++)
            invert(out->bits[clock] + start, true);
        return;
    }
    add_operation(out, depth, level + 1);
    while (random_int(0, 3) == 0 && strlen(out->text.text) < 100) {
        rc_text_append(&out->text, " %s ", OPERATORS[level]);
        add_operation(out, 0, level + 1);
    }
    const char decides = level % 2 ? '0' : '1';
    for (int clock = 0; clock < CLOCKS; clock++) {
        char *bits = out->bits[clock] + start;
        bits[0] = (char)(strchr(bits, decides) ? decides : strchr(bits, 'x') ? 'x' : decides ^ 1);
        bits[1] = 0;
    }
}

static void add_expression(built *out, int depth)
{
    const size_t start = strlen(out->bits[0]);
    const int kind = depth ? random_int(0, 6) : 0;
    if (kind <= 1) {
        add_net(out);
    } else if (kind == 2) {
        rc_text_append(&out->text, "5'b101");
        for (int clock = 0; clock < CLOCKS; clock++)
            memcpy(out->bits[clock] + start, "00101", sizeof "00101");
    } else if (kind == 3) {
        for (int part = 0, parts = random_int(1, 3); part < parts; part++) {
            rc_text_append(&out->text, part ? ", " : "{");
            add_expression(out, depth - 1);
        }
        rc_text_append(&out->text, "}");
    } else if (kind == 6) {
        rc_text_append(&out->text, "(");
        add_operation(out, depth - 1, 0);
        rc_text_append(&out->text, ")");
    } else {
        rc_text_append(&out->text, kind == 4 ? "~" : "!");
        add_expression(out, depth - 1);
        for (int clock = 0; clock < CLOCKS; clock++)
            invert(out->bits[clock] + start, kind == 5);
    }
}

/* X and Z differ in the value bit, and both are unknown. */
static void record_nets(const rc_sampler *sampler, int clock, rc_logic *record)
{
    for (size_t i = 0; i < sampler->nets.count; i++) {
        const rc_sampled_net *sampled = &sampler->nets.items[i];
        for (int bit = 0, at = sampled->offset; bit < sampled->net->width; bit++, at++) {
            const char state = net_bits[clock][sampled->net - nets][sampled->net->width - 1 - bit];
            record[at / 32].value |= (uint32_t)(state == 'x' ? random_int(0, 1) : state == '1') << at % 32;
            record[at / 32].unknown |= (uint32_t)(state == 'x') << at % 32;
        }
    }
}

static void expressions_have_their_verilog_values(void **state)
{
    for (int seed = 0; seed < 3000; seed++) {
        seed_random((uint64_t)seed);
        for (int i = 0; i < CLOCKS * NETS; i++)
            for (int bit = 0, states = random_int(0, 3); bit < nets[i % NETS].width; bit++)
                net_bits[i / NETS][i % NETS][bit] = "00x1"[random_int(0, states)];
        built expected = {0};
        add_expression(&expected, 3);
        const rc_signal signal = {"s", &(cJSON){.valuestring = expected.text.text}, .max_width = MAX_BITS};
        rc_sampler sampler;
        rc_logic records[CLOCKS * 3] = {0}, **values;
        MUST(rc_sampler_create(&arena, NULL, (rc_signals){&signal, 1}, &(rc_nets){nets, NETS}, &sampler,
                               &err));
        MUST(rc_sampler_allocate(&arena, &sampler, CLOCKS, &values, &err));
        for (int clock = 0; clock < CLOCKS; clock++)
            record_nets(&sampler, clock, records + clock * sampler.record_words);
        const rc_samples samples = rc_sampler_evaluate(&sampler, records, CLOCKS, values);
        const int width = sampler.widths[0];
        for (int clock = 0; clock < CLOCKS; clock++) {
            char found[MAX_BITS] = "";
            for (int bit = 0; bit < width; bit++) {
                const rc_logic word = samples.values[0][clock * rc_logic_words(width) + bit / 32];
                found[width - 1 - bit] =
                    "01x?"[(word.value >> bit % 32 & 1) + 2 * (word.unknown >> bit % 32 & 1)];
            }
            if (strcmp(found, expected.bits[clock]) != 0)
                give_up("seed %d: %s is %s, not %s", seed, expected.text.text, found, expected.bits[clock]);
        }
        release();
    }
}

static void a_slice_must_lie_in_its_net_and_run_its_way(void **state)
{
    static const char *const WRONG[] = {"b[3]", "b[16:8]", "b[4:7]", "c[7:4]", "e"};
    for (size_t i = 0; i < RC_COUNT(WRONG); i++)
        assert_int_equal(
            rc_expression_parse(&arena, WRONG[i], &(rc_nets){nets, NETS}, &(rc_expression){0}, &err),
            RC_ENVIRONMENT_ERROR);
    release();
}

static void an_operator_joins_two_single_bits(void **state)
{
    static const char *const WRONG[] = {"a & b", "b | a", "a && a && c", "a &", "| a", "a &&& a", "a & & a"};
    for (size_t i = 0; i < RC_COUNT(WRONG); i++)
        assert_int_equal(
            rc_expression_parse(&arena, WRONG[i], &(rc_nets){nets, NETS}, &(rc_expression){0}, &err),
            RC_BAD_INPUT);
    release();
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(expressions_have_their_verilog_values),
                                       cmocka_unit_test(a_slice_must_lie_in_its_net_and_run_its_way),
                                       cmocka_unit_test(an_operator_joins_two_single_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* rc_scale, rc_newton and rc_trig against their C functions, and against their stated latencies. */
#include "core/export/hdl_core.h"
#include "core/fixed/newton.h"
#include "tests/support/programs.h"

enum { SCALE = 1, INVERSE_SQRT, RECIPROCAL, SINE, SECANT };

static FILE *vectors;
static int vector_count;

static void add(int operation, int shift, uint32_t a, uint32_t b, rc_signed result)
{
    static const int CLOCKS[] = {
        [SCALE] = 3, [INVERSE_SQRT] = 24, [RECIPROCAL] = 24, [SINE] = 11, [SECANT] = 38};
    const unsigned __int128 command =
        (unsigned __int128)(operation << 6 | shift) << 64 | (uint64_t)a << 32 | b;
    const unsigned __int128 vector =
        command << 41 | (uint64_t)(CLOCKS[operation] << 1 | result.negative) << 32 | result.magnitude;
    fprintf(vectors, "%llx%016llx\n", (unsigned long long)(vector >> 64), (unsigned long long)vector);
    vector_count++;
}

static void begin(int samples, rc_trig *trig)
{
    const rc_scene *scene =
        scene_of(text_of("{'level': {'rows': ['.']}, 'raycast': {'trig_samples': %d}}", samples));
    MUST(rc_hdl_core_write(scene, (int[]){0}, 1, ".", &err));
    *trig = scene->trig;
    vectors = fopen("vectors.hex", "w");
    vector_count = 0;
    seed_random(samples);
}

static void simulate(const rc_trig *trig, int wrong)
{
    fclose(vectors);
    expect(0, RUN("iverilog", "-g2012", "-o", "math.vvp", text_of("-Prc_math_bench.VECTORS=%d", vector_count),
                  text_of("-Prc_math_bench.TRIG_SAMPLES=%u", trig->samples), "rtl/rc_op.sv", "rtl/rc_rom.sv",
                  "rtl/rc_scale.sv", "rtl/rc_newton.sv", "rtl/rc_trig.sv", "rtl/rc_math.sv",
                  text_of("%s/tests/hdl/rc_math_bench.sv", getenv("ROOT"))));
    const char *output = expect(0, RUN("vvp", "-n", "math.vvp"));
    const char *wanted = text_of("%d wrong, %d right\n", wrong, vector_count - wrong),
               *last = strstr(output, wanted);
    if (!last || (last != output && last[-1] != '\n'))
        give_up("%s", output);
}

/* 0 to 98: each power of two and its neighbours. Then random. */
static uint32_t argument(int i)
{
    return i < 99 ? (uint32_t)((1ull << i / 3) + i % 3 - 1) : random_magnitude();
}

static void scale_equals_c(void **state)
{
    rc_trig trig;
    begin(256, &trig);
    for (int i = 0; i < 20000; i++) {
        const uint32_t a = argument(i < 9801 ? i % 99 : i), b = argument(i < 9801 ? i / 99 : i);
        /* Half of the shifts put the result at the edge of saturation. */
        const int shift =
            i % 2 ? random_int(1, 63) : RC_MAX(1, rc_bit_length((uint64_t)a * b) - 32 - i / 2 % 2);
        add(SCALE, shift, a, b, (rc_signed){rc_scale(a, b, shift)});
    }
    add(SCALE, 1, 7, 0x49249249, (rc_signed){UINT32_MAX}); /* rounding alone would carry out */
    simulate(&trig, 0);
}

static void newton_equals_c(void **state)
{
    rc_trig trig;
    begin(256, &trig);
    for (int i = 0; i < 2000; i++) {
        const uint32_t x = argument(i < 400 ? i % 100 : i);
        const int root_bits = random_int(14, 60), bits = random_int(29, 61);
        add(INVERSE_SQRT, root_bits, x, 0, (rc_signed){rc_inverse_sqrt(x, root_bits)});
        add(RECIPROCAL, bits, x, 0, (rc_signed){rc_reciprocal(x, bits)});
    }
    simulate(&trig, 0);
}

static void trig_equals_c(void **state)
{
    static const int SAMPLES[] = {256, 2, 100, 32768};
    for (size_t s = 0; s < RC_COUNT(SAMPLES); s++) {
        rc_trig trig;
        begin(SAMPLES[s], &trig);
        for (int i = 0; i < 1600; i++) {
            const uint32_t aside = argument(i / 8);
            const rc_angle angle = (uint32_t)(i % 4) * RC_QUARTER_TURN + (i % 8 < 4 ? aside : -aside);
            add(SINE, 0, angle, 0, rc_sine(&trig, angle));
            add(SECANT, 0, angle, 0, (rc_signed){rc_secant(&trig, angle)});
        }
        simulate(&trig, 0);
    }
}

static void a_wrong_answer_is_counted(void **state)
{
    rc_trig trig;
    begin(256, &trig);
    add(SCALE, 1, 6, 7, (rc_signed){21});
    add(SCALE, 1, 6, 7, (rc_signed){22});
    simulate(&trig, 1);
}

/* Too slight a fault to show in a small picture. */
static void a_missing_newton_step_is_caught(void **state)
{
    rc_trig trig;
    begin(256, &trig);
    expect(0, RUN("sed", "-i", "s/last_step_q <= 0/last_step_q <= 1/", "rtl/rc_newton.sv"));
    const uint32_t x = 1 << 24; /* at the end of its span of the table, where the first guess is worst */
    add(RECIPROCAL, 55, x, 0, (rc_signed){rc_reciprocal(x, 55)});
    simulate(&trig, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scale_equals_c),
        cmocka_unit_test(newton_equals_c),
        cmocka_unit_test(trig_equals_c),
        cmocka_unit_test(a_wrong_answer_is_counted),
        cmocka_unit_test(a_missing_newton_step_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

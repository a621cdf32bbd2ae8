/* The vector loops of PNG files and of comparing give what their references give. */
#include "core/compare/rgba.h"
#include "core/imageio/png/filter.h"
#include "core/imageio/png/runs.h"
#include "tests/support/support.h"

#define FOR_EACH_ISA(cpu)                                         \
    for (rc_cpu cpu = RC_CPU_NEON; (cpu) < RC_CPU_COUNT; (cpu)++) \
        if (rc_cpu_has(cpu))

static const int CHANNELS[] = {1, 3, 4};

/* Stretches of noise, of extremes, of zeros and of repeats, in a block with no byte to spare. */
static uint8_t *patchy(int size, int distance, int longest)
{
    uint8_t *bytes = rc_arena_alloc(&arena, size, 1);
    for (int at = 0; at < size;)
        for (int kind = random_int(0, 4), left = random_int(1, longest); left-- && at < size; at++)
            bytes[at] = kind == 0                    ? random_int(0, 255)
                        : kind == 1                  ? random_int(-2, 1)
                        : kind == 2 || at < distance ? 0
                                                     : bytes[at - distance];
    return bytes;
}

static void filters_agree_at_every_width(void **state)
{
    seed_random(1);
    for (int width = 1; width < 200; width++)
        for (int kind = 0; kind < 3 * 5; kind++) {
            const int channels = CHANNELS[kind % 3], size = width * channels, filter = kind / 3;
            const rc_filter_input row = {patchy(size, channels, 150), patchy(size, channels, 150), size,
                                         channels};
            uint8_t *expected = patchy(size, 1, 9), *actual = patchy(size, 1, 9);
            FOR_EACH_ISA(cpu)
            {
                rc_filter_row(filter, row, expected);
                RC_VARIANT(cpu, rc_filter_row)(filter, row, actual);
                assert_memory_equal(expected, actual, size);
                rc_unfilter_row(filter, row, expected);
                RC_VARIANT(cpu, rc_unfilter_row)(filter, row, actual);
                assert_memory_equal(expected, actual, size);
            }
            release();
        }
}

/* Each row has every corner, beside one value above and one to the left. */
static void paeth_agrees_for_all_neighbours(void **state)
{
    enum { SIZE = 2 * 256 + 64 };
    uint8_t bytes[SIZE], above[SIZE], filtered[SIZE], actual[SIZE];
    for (int pair = 0; pair < 1 << 16; pair++) {
        for (int at = 0; at < SIZE; at++) {
            bytes[at] = pair;
            above[at] = at % 2 ? pair >> 8 : at / 2;
        }
        rc_filter_row(RC_ROW_PAETH, (rc_filter_input){bytes, above, SIZE, 1}, filtered);
        FOR_EACH_ISA(cpu)
        {
            RC_VARIANT(cpu, rc_filter_row)(RC_ROW_PAETH, (rc_filter_input){bytes, above, SIZE, 1}, actual);
            assert_true(memcmp(filtered, actual, SIZE) == 0);
            RC_VARIANT(cpu, rc_unfilter_row)
            (RC_ROW_PAETH, (rc_filter_input){filtered, above, SIZE, 1}, actual);
            assert_true(memcmp(bytes, actual, SIZE) == 0);
        }
    }
}

static void runs_agree_at_every_length(void **state)
{
    seed_random(2);
    for (int round = 1; round < 3000; round++) {
        const int size = round < 600 ? round : round < 900 ? round + 3400 : random_int(1, 20000);
        const int distance = round % 2 ? 1 : 3, longest = (int[]){12, 40, 600, 12000}[random_int(0, 3)];
        const uint8_t *bytes = patchy(size + RC_RUN_SLACK, distance, longest);
        rc_deflate_token *expected = rc_arena_alloc(&arena, size, sizeof(rc_deflate_token));
        rc_deflate_token *actual = rc_arena_alloc(&arena, size + RC_RUN_SLACK, sizeof(rc_deflate_token));
        const int count = rc_find_runs(bytes, size, distance, expected);
        FOR_EACH_ISA(cpu)
        {
            assert_int_equal(RC_VARIANT(cpu, rc_find_runs)(bytes, size, distance, actual), count);
            assert_memory_equal(expected, actual, count * sizeof(rc_deflate_token));
        }
        release();
    }
}

static void distances_and_greys_agree_for_all_channels(void **state)
{
    seed_random(3);
    rc_palette palette = {RC_PALETTE_SIZE};
    for (int i = 0; i < RC_PALETTE_SIZE; i++)
        palette.colors[i] = random_bits() & 0xffffff;
    for (int count = 1; count < 100; count++)
        for (int kind = 0; kind < 3 * 3; kind++) {
            const int first = CHANNELS[kind % 3], second = CHANNELS[kind / 3];
            const rc_pixel_run a = {patchy(count * first, first, 20), first, first == 1 ? &palette : NULL};
            const rc_pixel_run b = {patchy(count * second, second, 20), second,
                                    second == 1 ? &palette : NULL};
            uint8_t *expected = patchy(count, 1, 9), *actual = patchy(count, 1, 9);
            FOR_EACH_ISA(cpu)
            {
                rc_measure_distances(a, b, count, expected);
                RC_VARIANT(cpu, rc_measure_distances)(a, b, count, actual);
                assert_memory_equal(expected, actual, count);
                rc_dim_to_greys(a, count, expected);
                RC_VARIANT(cpu, rc_dim_to_greys)(a, count, actual);
                assert_memory_equal(expected, actual, count);
            }
            release();
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filters_agree_at_every_width),
        cmocka_unit_test(paeth_agrees_for_all_neighbours),
        cmocka_unit_test(runs_agree_at_every_length),
        cmocka_unit_test(distances_and_greys_agree_for_all_channels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Pictures are damaged in known ways, and the comparison has to name the damage, or no cause at all. */
#include "core/compare/pixels.h"
#include "core/imageio/read.h"
#include "tests/support/support.h"

enum { WIDTH = 96, HEIGHT = 64, ROUNDS = 6 };

typedef enum subject { NOISE, WEAVE, HALL, MAZE, BARS, CHECKS } subject;
typedef enum fill { BLACK, STRETCHED, ROLLED, SCANNED, RANDOM, FILLS } fill;

static int bits;
static const char *what;

#define EACH_PIXEL(image)                    \
    for (int y = 0; y < (image).height; y++) \
        for (int x = 0; x < (image).width; x++)
#define EACH_SUBJECT(last)               \
    for (bits = 2; bits <= 8; bits += 6) \
        for (subject kind = NOISE; kind <= (last); kind++)

static rc_image blank(void)
{
    rc_image image;
    MUST(rc_image_create(&arena, WIDTH, HEIGHT, 3, &image, &err));
    return image;
}

static void put(rc_image image, int x, int y, rc_color color)
{
    rc_pixel_store(rc_image_at(&image, x, y), rc_color_quantize(color & 0xffffff, bits), 3);
}

static rc_image copy_of(rc_image source)
{
    const rc_image image = blank();
    memcpy(image.pixels, source.pixels, (size_t)WIDTH * HEIGHT * 3);
    return image;
}

static rc_image picture_of(subject kind)
{
    static rc_image goldens[2];
    static rc_arena lasting;
    rc_image *golden = &goldens[kind == MAZE];
    if (!golden->pixels)
        MUST(rc_png_read(
            &lasting, text_of("%s/golden/%s/frame_0000.png", getenv("ROOT"), kind == MAZE ? "maze" : "hall"),
            golden, &err));
    const rc_image image = blank();
    EACH_PIXEL(image)
    {
        const int bar = 7 - x * 8 / WIDTH;
        const rc_color drawn = rc_image_color(golden, x * golden->width / WIDTH, y * golden->height / HEIGHT);
        const rc_color colors[] = {
            random_bits(),
            RC_RGB((x * 37 + y * 3) & 255, (x ^ y) * 5 & 255, (x / 8 + y / 4) * 29 & 255),
            drawn,
            drawn,
            RC_RGB(bar & 2 ? 255 : 0, bar & 4 ? 255 : 0, bar & 1 ? 255 : 0),
            (x ^ y) & 8 ? 0xffffff : 0x0055aa};
        put(image, x, y, colors[kind]);
    }
    what = text_of("subject %d at %d bits", kind, bits);
    return image;
}

static rc_image moved(rc_image source, int dx, int dy, fill edge)
{
    const rc_image image = blank();
    EACH_PIXEL(image)
    {
        const int from_x = x - dx, from_y = y - dy;
        const int scan = (int)rc_floor_mod(from_y * WIDTH + from_x, (int64_t)WIDTH * HEIGHT);
        const rc_color fills[] = {
            0, rc_image_color(&source, RC_CLAMP(from_x, 0, WIDTH - 1), RC_CLAMP(from_y, 0, HEIGHT - 1)),
            rc_image_color(&source, (from_x + WIDTH) % WIDTH, (from_y + HEIGHT) % HEIGHT),
            rc_image_color(&source, scan % WIDTH, scan / WIDTH), random_bits()};
        put(image, x, y,
            fills[from_x >= 0 && from_y >= 0 && from_x < WIDTH && from_y < HEIGHT ? STRETCHED : edge]);
    }
    return image;
}

static rc_image with_block(rc_image source, int left, int top, int side, rc_color color)
{
    const rc_image image = copy_of(source);
    for (int i = 0; i < side * side; i++)
        put(image, left + i % side, top + i / side, color);
    return image;
}

static rc_frame_result compare(rc_image expected, rc_image actual)
{
    return rc_pair_compare(&(rc_pair){"a.png", &expected, &actual}, 0, 0);
}

static rc_cause named(rc_cause_kind kind, rc_image expected, rc_image actual)
{
    const rc_frame_result result = compare(expected, actual);
    if (result.status != RC_FRAME_MISMATCH || result.cause.kind != kind)
        give_up("%s: wanted cause %d: %s", what, kind, rc_frame_result_line(&result).text);
    return result.cause;
}

static rc_cause moves_by(int dx, int dy, rc_image expected, rc_image actual)
{
    const rc_cause cause = named(RC_CAUSE_SHIFT, expected, actual);
    if (cause.dx != dx || cause.dy != dy)
        give_up("%s: moved by %d, %d, not %d, %d", what, dx, dy, cause.dx, cause.dy);
    return cause;
}

static void shifts_are_measured_whatever_fills_the_edge(void **state)
{
    EACH_SUBJECT(MAZE)
    {
        const rc_image expected = picture_of(kind);
        for (int round = 0; round < ROUNDS * FILLS; round++) {
            const int reach = round < 3 * FILLS ? 2 : 12, dy = random_int(-reach, reach);
            const int dx = random_int(dy ? 0 : 1, reach) * (random_bits() & 1 ? 1 : -1);
            const rc_cause cause = moves_by(dx, dy, expected, moved(expected, dx, dy, round % FILLS));
            if (kind == NOISE)
                assert_int_equal(cause.wraps, dx && round % FILLS == SCANNED);
        }
    }
}

static void the_shortest_shift_of_a_pattern_wins(void **state)
{
    for (bits = 2; bits <= 8; bits += 6)
        for (int dx = -3; dx <= 3; dx += 2) {
            const rc_image bars = picture_of(BARS), checks = picture_of(CHECKS);
            for (fill edge = BLACK; edge < FILLS; edge++) {
                moves_by(dx, 0, bars, moved(bars, dx, 0, edge));
                moves_by(dx, 0, bars, with_block(moved(bars, dx, 0, edge), 40, 0, 2, 0x555555));
                moves_by(dx, 0, checks, moved(checks, dx, 0, edge));
                moves_by(1, dx, checks, moved(checks, 1, dx, edge));
            }
            moves_by(dx, 0, checks, moved(checks, dx + 16, 0, ROLLED));
        }
}

static void flips_have_their_axes(void **state)
{
    EACH_SUBJECT(MAZE)
    for (int axes = 1; axes <= 3; axes++) {
        const rc_image expected = picture_of(kind), actual = blank();
        EACH_PIXEL(actual)
        put(actual, axes & 1 ? WIDTH - 1 - x : x, axes & 2 ? HEIGHT - 1 - y : y,
            rc_image_color(&expected, x, y));
        const rc_cause cause = named(RC_CAUSE_FLIP, expected, actual);
        assert_int_equal(cause.flip_x + 2 * cause.flip_y, axes);
    }
}

static void swaps_and_rotations_have_their_order(void **state)
{
    static const int ORDERS[][3] = {{0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    EACH_SUBJECT(CHECKS)
    for (size_t i = 0; i < RC_COUNT(ORDERS); i++) {
        const rc_image expected = picture_of(kind), actual = blank();
        for (int at = 0; at < WIDTH * HEIGHT * 3; at++)
            actual.pixels[at] = expected.pixels[at - at % 3 + ORDERS[i][at % 3]];
        assert_memory_equal(named(RC_CAUSE_CHANNEL_SWAP, expected, actual).order, ORDERS[i],
                            sizeof ORDERS[i]);
    }
}

/* `channel` 3 is all of them, and 4 is all of them as one bus. */
static void reversed_bits_have_their_channels(void **state)
{
    EACH_SUBJECT(MAZE)
    for (int channel = 0; channel <= 4; channel++) {
        const rc_image expected = picture_of(kind), actual = copy_of(expected);
        for (int at = 0; at < WIDTH * HEIGHT * 3; at++)
            if (channel >= 3 || at % 3 == channel) {
                const int from = expected.pixels[channel == 4 ? at + 2 - at % 3 * 2 : at];
                uint32_t reversed = 0;
                for (int bit = 0; bit < bits; bit++)
                    reversed |= (from >> (7 - bit) & 1U) << bit;
                actual.pixels[at] = rc_channel_to_8_bits(reversed, bits);
            }
        const rc_cause cause = named(RC_CAUSE_BIT_ORDER, expected, actual);
        for (int i = 0; i < 3; i++)
            assert_int_equal(cause.channels[i], channel >= 3 || i == channel);
        assert_int_equal(cause.bits[channel % 3], bits);
        assert_int_equal(cause.order[0], channel == 4 ? 2 : 0);
    }
}

static void every_stuck_bit_is_found(void **state)
{
    EACH_SUBJECT(BARS)
    {
        const rc_image expected = picture_of(kind);
        for (int fault = 0; fault < bits * 6; fault++) {
            const int channel = fault % 3, value = fault / 3 % 2, bit = fault / 6;
            const rc_image actual = copy_of(expected);
            for (int at = channel; at < WIDTH * HEIGHT * 3; at += 3)
                actual.pixels[at] = rc_channel_to_8_bits(
                    (actual.pixels[at] >> (8 - bits) & ~(1 << bit)) | value << bit, bits);
            if (count_differences(&expected, &actual, 0) < 16)
                continue;
            const rc_cause cause = named(RC_CAUSE_STUCK_BIT, expected, actual);
            if (!cause.channels[channel] || cause.bit != bit || cause.value != value ||
                cause.bits[channel] != bits)
                give_up("%s: bit %d of channel %d at %d became bit %d of %d", what, bit, channel, value,
                        cause.bit, cause.bits[channel]);
        }
    }
}

static void one_step_is_rounding_and_two_are_not(void **state)
{
    EACH_SUBJECT(MAZE)
    for (int steps = 1; steps <= 2; steps++) {
        const rc_image expected = picture_of(kind), actual = blank();
        for (int at = 0; at < WIDTH * HEIGHT * 3; at++) {
            const int value = (expected.pixels[at] >> (8 - bits)) + random_int(-steps, steps);
            actual.pixels[at] = rc_channel_to_8_bits(RC_CLAMP(value, 0, (1 << bits) - 1), bits);
        }
        named(steps == 1 ? RC_CAUSE_ROUNDING : RC_CAUSE_NONE, expected, actual);
    }
    bits = 8;
    const rc_image fine = picture_of(WEAVE);
    bits = 4;
    assert_int_equal(named(RC_CAUSE_ROUNDING, fine, picture_of(WEAVE)).bits[0], 4);
}

static void other_damage_has_no_cause(void **state)
{
    EACH_SUBJECT(CHECKS)
    for (int round = 0; round < ROUNDS; round++) {
        const rc_image noise = picture_of(NOISE), other = picture_of((kind + 1 + round % 5) % 6);
        const rc_image expected = picture_of(kind), speckled = copy_of(expected), half = copy_of(expected);
        const int side = random_int(5, 30), x = random_int(0, 60), y = random_int(0, 30);
        const rc_color color = rc_image_color(&expected, x, y) ^ 0xaa00aa;
        for (int i = 0; i < 8 << 2 * round; i++)
            put(speckled, random_int(0, WIDTH - 1), random_int(0, HEIGHT - 1), random_bits());
        memcpy(half.pixels, moved(expected, 2, 0, BLACK).pixels, (size_t)WIDTH * HEIGHT * 3 / 2);
        const rc_image damaged[] = {noise,
                                    other,
                                    speckled,
                                    half,
                                    blank(),
                                    with_block(expected, x, y, 1, color),
                                    with_block(expected, x, y, side, color)};
        for (size_t i = 0; i < RC_COUNT(damaged); i++) {
            what = text_of("subject %d at %d bits, damage %zu", kind, bits, i);
            named(RC_CAUSE_NONE, expected, damaged[i]);
        }
        named(RC_CAUSE_NONE, with_block(expected, x, y, side, color),
              with_block(expected, x + 3, y + 1, side, color));
    }
}

static void a_block_that_is_one_coarse_step_off_is_not_rounding(void **state)
{
    bits = 2;
    what = "a grey block";
    const rc_frame_result result = compare(blank(), with_block(blank(), 10, 20, 30, 0x555555));
    assert_int_equal(result.cause.kind, RC_CAUSE_NONE);
    assert_int_equal(result.largest, 0x55);
    assert_memory_equal(&result.box, (&(rc_pixel_box){10, 20, 39, 49}), sizeof result.box);
}

static void a_lost_block_is_no_shift_and_no_stuck_bit(void **state)
{
    bits = 8;
    const rc_image checks = picture_of(CHECKS);
    for (int place = 0; place < 9; place++)
        named(RC_CAUSE_NONE, with_block(checks, place % 3 * 40, place / 3 * 25, 10, 0x00ff00), checks);
    named(RC_CAUSE_NONE, with_block(blank(), 30, 20, 10, 0x0000ff), blank());
}

static void a_cause_survives_a_blemish_but_not_a_second_fault(void **state)
{
    EACH_SUBJECT(WEAVE)
    {
        const rc_image expected = picture_of(kind), actual = moved(expected, -2, 1, BLACK);
        moves_by(-2, 1, expected, with_block(actual, 20, 20, 6, 0));
        named(RC_CAUSE_NONE, expected, with_block(actual, 20, 20, 30, 0));
    }
}

/* Noise of `depth` bits a channel, repeated to fill 16. With `low_only`, the high bytes are all the same. */
static rc_image noise16(int depth, bool low_only)
{
    rc_image image;
    MUST(rc_image_create16(&arena, WIDTH, HEIGHT, 3, &image, &err));
    for (int at = 0; at < WIDTH * HEIGHT * 3; at++) {
        const uint32_t top = random_bits() >> (32 - depth) << (16 - depth);
        image.pixels16[at] = low_only ? 0x8040U + random_int(0, 63) : top | top >> depth;
    }
    rc_image_round_to_8_bits(&image);
    what = text_of("noise of %d bits", depth);
    return image;
}

static rc_cause named16(rc_cause_kind kind, rc_image expected, rc_image actual)
{
    rc_image_round_to_8_bits(&actual);
    return named(kind, expected, actual);
}

static void low_bits_of_16_have_their_own_causes(void **state)
{
    for (int depth = 10; depth <= 16; depth += 3) {
        const int padding = 16 - depth;
        const rc_image expected = noise16(depth, false), actual = noise16(depth, false);
        for (int bit = 0; bit < depth; bit++) {
            for (int at = 0; at < WIDTH * HEIGHT * 3; at++) {
                const uint32_t top = (expected.pixels16[at] >> padding | (at % 3 == 1) << bit) << padding;
                actual.pixels16[at] = top | top >> depth;
            }
            const rc_cause cause = named16(RC_CAUSE_STUCK_BIT, expected, actual);
            assert_true(cause.channels[1] && cause.bit == bit && cause.value && cause.bits[1] == depth);
        }
        for (int steps = 1; steps <= 2; steps++) {
            for (int at = 0; at < WIDTH * HEIGHT * 3; at++) {
                const int value = (expected.pixels16[at] >> padding) + random_int(-steps, steps);
                const uint32_t top = RC_CLAMP(value, 0, (1 << depth) - 1) << padding;
                actual.pixels16[at] = top | top >> depth;
            }
            const rc_cause cause = named16(steps == 1 ? RC_CAUSE_ROUNDING : RC_CAUSE_NONE, expected, actual);
            assert_int_equal(cause.bits[0], steps == 1 ? depth : 0);
        }
    }
}

static void equal_high_bytes_suggest_no_cause(void **state)
{
    named16(RC_CAUSE_NONE, noise16(16, true), noise16(16, true));
    for (int low_only = 0; low_only < 2; low_only++) {
        const rc_image expected = noise16(16, low_only), actual = noise16(16, false);
        for (int at = 0; at < WIDTH * HEIGHT * 3; at++)
            actual.pixels16[at] = expected.pixels16[at + 2 - at % 3 * 2];
        named16(RC_CAUSE_CHANNEL_SWAP, expected, actual);
        for (int y = 0; y < HEIGHT; y++)
            memcpy(rc_image_at16(&actual, 0, y), rc_image_at16(&expected, 0, HEIGHT - 1 - y),
                   (size_t)WIDTH * 6);
        named16(RC_CAUSE_FLIP, expected, actual);
        for (int at = 0; at < WIDTH * HEIGHT * 3; at++)
            actual.pixels16[at] ^= random_int(0, 15);
        named16(RC_CAUSE_NONE, expected, actual);
    }
}

static void ignored_pixels_hide_no_cause(void **state)
{
    bits = 8;
    const rc_image expected = picture_of(NOISE), actual = copy_of(expected);
    uint8_t ignored[WIDTH * HEIGHT] = {0};
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        ignored[at] = at % WIDTH < WIDTH / 2;
        actual.pixels[3 * at] = ignored[at] ? random_bits() : actual.pixels[3 * at] | 4;
    }
    const rc_pair pair = {"a.png", &expected, &actual, .ignored = ignored};
    const rc_frame_result result = rc_pair_compare(&pair, 0, 0);
    assert_int_equal(result.compared, WIDTH * HEIGHT / 2);
    assert_int_equal(result.box.left, WIDTH / 2);
    assert_int_equal(result.cause.kind, RC_CAUSE_STUCK_BIT);
    assert_int_equal(result.cause.bit, 2);

    const rc_image shifted = moved(expected, 2, 0, BLACK);
    for (int at = 0; at < WIDTH * HEIGHT; at++)
        put(actual, at % WIDTH, at / WIDTH,
            ignored[at] ? 0xff00ff : rc_image_color(&shifted, at % WIDTH, at / WIDTH));
    assert_int_equal(rc_pair_compare(&pair, 0, 0).cause.dx, 2);
}

static rc_color color_in_scan(rc_image image, int at)
{
    return at < WIDTH * HEIGHT ? rc_image_color(&image, at % WIDTH, at / WIDTH) : random_bits();
}

/* From pixel `first` on, `step` pixels are dropped, or repeated if it is negative, once in every `period`. */
static rc_image slipped(rc_image source, int first, int step, int period, int places)
{
    const rc_image image = blank();
    for (int at = 0, from = 0, repeats = 0; at < WIDTH * HEIGHT; at++) {
        if (at >= first && (at - first) % period == 0 && places-- > 0)
            *(step > 0 ? &from : &repeats) += abs(step);
        put(image, at % WIDTH, at / WIDTH, color_in_scan(source, repeats ? from - 1 : from++));
        repeats -= repeats > 0;
    }
    return image;
}

static rc_slip slips_by(int total, rc_image expected, rc_image actual)
{
    const rc_slip slip =
        named(total > 0 ? RC_CAUSE_DROPPED_PIXELS : RC_CAUSE_REPEATED_PIXELS, expected, actual).slip;
    if (slip.count != abs(total))
        give_up("%s: slipped by %d, not %d", what, slip.count, abs(total));
    return slip;
}

static void dropped_and_repeated_pixels_are_counted_and_placed(void **state)
{
    EACH_SUBJECT(MAZE)
    for (int round = 0; round < 4 * ROUNDS; round++) {
        const rc_image expected = picture_of(kind);
        const int first = random_int(26 * WIDTH, 32 * WIDTH), places = 1 + round % 3;
        const int step = random_int(1, 4) * (round & 1 ? 1 : -1);
        const rc_slip slip =
            slips_by(step * places, expected, slipped(expected, first, step, random_int(50, 150), places));
        assert_in_range(slip.y * WIDTH + slip.x, first, first + (kind == NOISE ? 2 : WIDTH));
        assert_int_equal(slip.cycle, -1);
        if (kind == NOISE && bits == 8)
            assert_int_equal(slip.places, places);
    }
}

static void a_slip_may_be_frequent_or_leave_a_blemish(void **state)
{
    bits = 8;
    const rc_image expected = picture_of(NOISE);
    for (int period = 2; period <= 5; period++)
        for (int step = -1; step <= 1; step += 2)
            assert_int_equal(slips_by(900 * step, expected, slipped(expected, 7, step, period, 900)).places,
                             900);
    const rc_image once = slipped(expected, 20 * WIDTH + 9, 2, 1, 1);
    assert_int_equal(slips_by(2, expected, with_block(once, 9, 20, 1, 0)).x, 9);
    named(RC_CAUSE_NONE, expected, with_block(once, 30, 30, 25, 0));
}

static void a_slip_has_the_cycle_of_its_pixel_and_passes_ignored_ones(void **state)
{
    bits = 8;
    const rc_image expected = picture_of(NOISE), actual = slipped(expected, 20 * WIDTH + 9, 3, 1, 1);
    uint8_t ignored[WIDTH * HEIGHT];
    int64_t cycles[HEIGHT];
    EACH_PIXEL(actual)
    {
        cycles[y] = 1000 * y;
        ignored[y * WIDTH + x] = x < 2 || y == 40;
        if (ignored[y * WIDTH + x])
            put(actual, x, y, 0), put(expected, x, y, 0xffffff);
    }
    const rc_capture_facts facts = {.line_cycles = cycles, .clocks_per_pixel = 2};
    const rc_cause cause =
        rc_pair_compare(&(rc_pair){"a.png", &expected, &actual, &facts, .ignored = ignored}, 0, 0).cause;
    assert_int_equal(cause.kind, RC_CAUSE_DROPPED_PIXELS);
    assert_int_equal(cause.slip.count, 3);
    assert_int_equal(cause.slip.cycle, 20018);
}

static void a_slip_near_the_start_stays_a_shift(void **state)
{
    bits = 8;
    const rc_image expected = picture_of(NOISE);
    const rc_cause carried = moves_by(-2, 0, expected, slipped(expected, 0, 2, 1, 1));
    assert_true(carried.wraps && !carried.slip.count);
    const rc_cause early = moves_by(-2, 0, expected, slipped(expected, 50, 2, 1, 1));
    assert_true(early.wraps && early.slip.dropped && early.slip.count == 2 && early.slip.x == 50);
}

static void a_displacement_that_ends_or_does_not_wrap_is_no_slip(void **state)
{
    EACH_SUBJECT(CHECKS)
    for (int round = 0; round < ROUNDS; round++) {
        const size_t line = (size_t)WIDTH * 3, half = HEIGHT / 2 * line;
        const rc_image expected = picture_of(kind), ending = copy_of(expected), lower = copy_of(expected);
        const int dx = random_int(1, 3) * (round & 1 ? 1 : -1);
        memcpy(ending.pixels + 20 * line, moved(expected, dx, 0, SCANNED).pixels + 20 * line, 12 * line);
        named(RC_CAUSE_NONE, expected, ending);
        memcpy(lower.pixels + half, moved(expected, dx * 3, 0, RANDOM).pixels + half, half);
        named(RC_CAUSE_NONE, expected, lower);
    }
    bits = 8;
    const rc_image first = blank(), second = blank();
    for (int share = 2; share <= 32; share *= 2) {
        what = text_of("two pictures of dots, one in %d", share);
        EACH_PIXEL(first)
        {
            put(first, x, y, random_int(1, share) == 1 ? 0xffffff : 0);
            put(second, x, y, random_int(1, share) == 1 ? 0xffffff : 0);
        }
        named(RC_CAUSE_NONE, first, second);
    }
}

static rc_image with_border(rc_image source, const int *sides)
{
    const rc_image image = copy_of(source);
    EACH_PIXEL(image)
    if (y < sides[RC_BORDER_TOP] || y >= HEIGHT - sides[RC_BORDER_BOTTOM] || x < sides[RC_BORDER_LEFT] ||
        x >= WIDTH - sides[RC_BORDER_RIGHT])
        put(image, x, y, random_bits());
    return image;
}

static void a_border_has_its_widths(void **state)
{
    EACH_SUBJECT(CHECKS)
    for (int chosen = 1; chosen < 1 << RC_BORDER_SIDES; chosen++) {
        int sides[RC_BORDER_SIDES];
        for (int side = 0; side < RC_BORDER_SIDES; side++)
            sides[side] = chosen >> side & 1 ? random_int(1, 8) : 0;
        const rc_image expected = picture_of(kind), actual = with_border(expected, sides);
        assert_memory_equal(named(RC_CAUSE_BORDER, expected, actual).border.sides, sides, sizeof sides);
        named(RC_CAUSE_NONE, expected,
              with_block(actual, 40, 30, 1, rc_image_color(&expected, 40, 30) ^ 0xaa00aa));
    }
}

static void a_wide_frame_or_a_spot_at_the_edge_is_no_border(void **state)
{
    bits = 8;
    const rc_image expected = picture_of(NOISE);
    named(RC_CAUSE_NONE, expected, with_border(expected, (int[]){1, 1, 9, 1}));
    for (int side = 1; side <= 8; side++)
        for (int place = 0; place < 3; place++)
            named(RC_CAUSE_NONE, expected, with_block(expected, place * (WIDTH - side) / 2, 0, side, 0));
}

static int seed(void **state)
{
    const char *chosen = getenv("SEED");
    release();
    seed_random(chosen ? strtoul(chosen, NULL, 10) : 1);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(shifts_are_measured_whatever_fills_the_edge, seed),
        cmocka_unit_test_setup(the_shortest_shift_of_a_pattern_wins, seed),
        cmocka_unit_test_setup(flips_have_their_axes, seed),
        cmocka_unit_test_setup(swaps_and_rotations_have_their_order, seed),
        cmocka_unit_test_setup(reversed_bits_have_their_channels, seed),
        cmocka_unit_test_setup(every_stuck_bit_is_found, seed),
        cmocka_unit_test_setup(one_step_is_rounding_and_two_are_not, seed),
        cmocka_unit_test_setup(other_damage_has_no_cause, seed),
        cmocka_unit_test_setup(a_block_that_is_one_coarse_step_off_is_not_rounding, seed),
        cmocka_unit_test_setup(a_lost_block_is_no_shift_and_no_stuck_bit, seed),
        cmocka_unit_test_setup(a_cause_survives_a_blemish_but_not_a_second_fault, seed),
        cmocka_unit_test_setup(low_bits_of_16_have_their_own_causes, seed),
        cmocka_unit_test_setup(equal_high_bytes_suggest_no_cause, seed),
        cmocka_unit_test_setup(ignored_pixels_hide_no_cause, seed),
        cmocka_unit_test_setup(dropped_and_repeated_pixels_are_counted_and_placed, seed),
        cmocka_unit_test_setup(a_slip_may_be_frequent_or_leave_a_blemish, seed),
        cmocka_unit_test_setup(a_slip_has_the_cycle_of_its_pixel_and_passes_ignored_ones, seed),
        cmocka_unit_test_setup(a_slip_near_the_start_stays_a_shift, seed),
        cmocka_unit_test_setup(a_displacement_that_ends_or_does_not_wrap_is_no_slip, seed),
        cmocka_unit_test_setup(a_border_has_its_widths, seed),
        cmocka_unit_test_setup(a_wide_frame_or_a_spot_at_the_edge_is_no_border, seed),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    release();
    return failed;
}

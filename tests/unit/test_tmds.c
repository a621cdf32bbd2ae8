/* A DVI and HDMI transmitter is written out here from the specifications, and the decoder must give back what
 * it was given. No simulator runs. */
#include "core/capture/video/tmds_code.h"
#include "tests/support/recording.h"

enum { WIDTH = 16, HEIGHT = 4, LINE = 96, LINES = 8, PICTURE = LINE * LINES };
/* Where things are in a line. Each guard band follows a preamble, and hsync starts within the island. */
enum { ISLAND = 30, ISLAND_END = ISLAND + 32, HSYNC = 40, HSYNC_END = 70, VIDEO_GUARD = LINE - 2 };

static int ones_in(unsigned bits)
{
    return __builtin_popcount(bits & 0xff);
}

/* The flow chart of DVI 1.0, figure 3-5, with its names. */
static unsigned encode(unsigned d, int *cnt)
{
    const bool xnor = ones_in(d) > 4 || (ones_in(d) == 4 && !(d & 1));
    unsigned q_m = d & 1;
    for (int i = 1; i < 8; i++)
        q_m |= ((q_m >> (i - 1) ^ d >> i ^ xnor) & 1) << i;
    const int q_m8 = !xnor, n1 = ones_in(q_m), n0 = 8 - n1;
    if (*cnt == 0 || n1 == n0) {
        *cnt += q_m8 ? n1 - n0 : n0 - n1;
        return q_m8 ? 0x100 | q_m : 0x200 | (~q_m & 0xff);
    }
    if ((*cnt > 0 && n1 > n0) || (*cnt < 0 && n0 > n1)) {
        *cnt += 2 * q_m8 + n0 - n1;
        return 0x200 | (unsigned)q_m8 << 8 | (~q_m & 0xff);
    }
    *cnt += -2 * !q_m8 + n1 - n0;
    return (unsigned)q_m8 << 8 | q_m;
}

static unsigned binary(const char *digits)
{
    return (unsigned)strtoul(digits, NULL, 2);
}

static unsigned control(unsigned bits)
{
    return binary((const char *[]){"1101010100", "0010101011", "0101010100", "1010101011"}[bits]);
}

/* HDMI 1.4, section 5.4.3. */
static unsigned terc4(unsigned bits)
{
    return binary((const char *[]){"1010011100", "1001100011", "1011100100", "1011100010", "0101110001",
                                   "0100011110", "0110001110", "0100111100", "1011001100", "0100111001",
                                   "0110011100", "1011000110", "1010001110", "1001110001", "0101100011",
                                   "1011000011"}[bits]);
}

static void every_byte_at_every_disparity_decodes_and_nothing_else_does(void **state)
{
    rc_tmds_meaning meanings[RC_TMDS_SYMBOLS];
    rc_tmds_tabulate(meanings);
    for (int before = -16; before <= 16; before += 2) {
        bool sent[RC_TMDS_SYMBOLS] = {0};
        for (unsigned byte = 0; byte < 256; byte++) {
            int cnt = before;
            const unsigned symbol = encode(byte, &cnt);
            sent[symbol] = true;
            assert_int_equal(meanings[symbol].byte, byte);
            assert_int_equal(before + meanings[symbol].disparity, cnt);
            assert_int_equal(meanings[symbol].control, -1);
        }
        for (int symbol = 0; symbol < RC_TMDS_SYMBOLS; symbol++)
            assert_int_equal(rc_tmds_fits_disparity(&meanings[symbol], before), sent[symbol]);
    }
    int data = 0;
    for (int symbol = 0; symbol < RC_TMDS_SYMBOLS; symbol++)
        data += rc_tmds_is_data(&meanings[symbol]);
    assert_int_equal(data, 460);
    for (unsigned bits = 0; bits < 16; bits++) {
        assert_int_equal(meanings[terc4(bits)].terc4, bits);
        assert_int_equal(meanings[control(bits % 4)].control, bits % 4);
    }
}

typedef struct transmitter {
    bool hdmi;
    int bits;  /* a clock */
    int start; /* the bit of the picture at which reset ends */
    rc_logic symbols[3 * PICTURE][3];
} transmitter;

/* Each line starts with the colour whose symbols are those of a guard band. */
static rc_color color_at(int time)
{
    return time % LINE == 0 ? 0xab55ab : (uint32_t)time * 2654435761u >> 8;
}

static unsigned blanking_symbol(bool hdmi, int time, int channel)
{
    const int x = time % LINE, y = time / LINE % LINES;
    const unsigned syncs = (x < HSYNC || x >= HSYNC_END) | ((time + LINE - HSYNC) / LINE % LINES == 6) << 1;
    const bool line_follows = (y + 1) % LINES < HEIGHT;
    if (hdmi && x >= ISLAND && x < ISLAND_END)
        return terc4(channel ? random_bits() % 16 : (x > ISLAND) << 3 | (random_bits() & 4) | syncs);
    if (hdmi && x >= ISLAND - 2 && x < ISLAND_END + 2)
        return channel ? binary("0100110011") : terc4(12 | syncs);
    if (hdmi && line_follows && x >= VIDEO_GUARD)
        return binary(channel == 1 ? "0100110011" : "1011001100");
    const bool before_island = hdmi && x >= ISLAND - 10 && x < ISLAND;
    const bool before_video = hdmi && line_follows && x >= VIDEO_GUARD - 8;
    return control(channel == 0 ? syncs : before_island || (before_video && channel == 1));
}

static transmitter *transmit(bool hdmi, int bits, int start)
{
    transmitter *t = rc_arena_alloc(&arena, 1, sizeof *t);
    *t = (transmitter){hdmi, bits, start};
    for (int channel = 0; channel < 3; channel++)
        for (int time = 0, cnt = 0; time < 3 * PICTURE; time++) {
            const bool visible = time % LINE < WIDTH && time / LINE % LINES < HEIGHT;
            cnt = visible ? cnt : 0;
            t->symbols[time][channel].value =
                visible ? encode(rc_color_channel(color_at(time), 2 - channel), &cnt)
                        : blanking_symbol(hdmi, time, channel);
        }
    return t;
}

static void record(void *design, int64_t cycle, rc_logic *values)
{
    const transmitter *t = design;
    for (int i = 0; i < t->bits; i++)
        for (int channel = 0; channel < 3; channel++) {
            const int64_t bit = t->start + cycle * t->bits + i;
            const rc_logic symbol = t->symbols[bit / 10 % (3 * PICTURE)][channel];
            values[channel].value |= (symbol.value >> bit % 10 & 1) << i;
            values[channel].unknown |= (symbol.unknown >> bit % 10 & 1) << i;
        }
}

static recording *play(transmitter *t)
{
    return play_recording("'video': {'tmds': ['b', 'g', 'r'], 'size': [16, 4]}, 'timing': {'horizontal': "
                          "{'total': 96, 'sync': 30, 'back_porch': 26}, 'vertical': {'total': 8, 'sync': 1}}",
                          (int[MAX_RECORDED_SIGNALS]){t->bits, t->bits, t->bits}, record, t);
}

/* That of the symbol's last bit. */
static int cycle_of(const transmitter *t, int time)
{
    return (10 * time + 9 - t->start) / t->bits;
}

static void dvi_and_hdmi_give_their_pictures_from_any_start(void **state)
{
    for (int seed = 0; seed < 400; seed++) {
        seed_random((uint64_t)seed);
        const int bits = (int[]){10, 1, 2, 5}[seed / 2 % 4], start = random_int(0, 30 * LINE);
        transmitter *t = transmit(seed % 2, bits, bits == 10 ? start / 10 * 10 : start);
        /* An encoder's pipeline starts with anything. */
        for (int i = 0; i < 3 * (seed % 5); i++)
            t->symbols[start / 10 + i / 3][i % 3] = (rc_logic){random_bits(), seed % 3 ? 0 : random_bits()};
        for (int i = 0; i < 3 * PICTURE * 3; i++)
            t->symbols[i / 3][i % 3].value &= 0x3ff;
        recording *r = play(t);
        const rc_captured frame = next_frame(r);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int x = i % WIDTH, y = i / WIDTH, time = PICTURE + y * LINE + x;
            assert_int_equal(rc_image_color(frame.image, x, y), color_at(time));
            assert_int_equal(cycle_of_pixel(&frame, x, y), cycle_of(t, time));
        }
        assert_int_equal(r->cycle - 1, cycle_of_pixel(&frame, WIDTH - 1, HEIGHT - 1));
        if (!recording_passes(r, 0) || r->warned.text[0])
            give_up("seed %d: %s", seed, r->warned.text[0] ? r->warned.text : err.message);
        assert_int_equal(rc_json_flag(rc_json_get(r->report.details, "tmds"), "hdmi"), t->hdmi);
        release();
    }
}

static void a_symbol_out_of_its_place_is_named(void **state)
{
    static const struct {
        bool hdmi;
        int x;
        const char *symbol, *word;
    } FAULTS[] = {{false, 5, "0101010101", "no byte"},           {false, 5, "1101010100", "no byte"},
                  {false, 0, "1100000000", "disparity"},         {false, 25, "0100000000", "control"},
                  {true, 18, "1010011100", "control"},           {true, ISLAND - 2, "0100000000", "guard"},
                  {true, ISLAND - 1, "1101010100", "guard"},     {true, ISLAND + 4, "0100000000", "TERC4"},
                  {true, ISLAND_END + 1, "1010011100", "guard"}, {true, VIDEO_GUARD, "0100000000", "guard"},
                  {true, VIDEO_GUARD + 1, "0100000000", "guard"}};
    for (size_t i = 0; i < 6 * RC_COUNT(FAULTS); i++) {
        const int channel = (int)(i % 3), time = PICTURE + LINE + FAULTS[i / 6].x;
        transmitter *t = transmit(FAULTS[i / 6].hdmi, i % 2 ? 1 : 10, 0);
        t->symbols[time][channel].value = binary(FAULTS[i / 6].symbol);
        recording *r = play(t);
        next_frame(r);
        assert_false(recording_passes(r, 0));
        assert_mentions(err.message, "channel %d", channel);
        assert_mentions(err.message, "%s", FAULTS[i / 6].symbol);
        assert_mentions(err.message, "%s", FAULTS[i / 6].word);
        assert_mentions(err.message, "clock %d", cycle_of(t, time));
        release();
    }
}

static void hdmi_without_a_preamble_or_a_guard_band_is_a_mismatch(void **state)
{
    static const int MISSING[][2] = {
        {VIDEO_GUARD - 8, 8}, {VIDEO_GUARD, 2}, {ISLAND - 10, 8}, {ISLAND_END, 2}};
    for (size_t i = 0; i < RC_COUNT(MISSING); i++) {
        transmitter *t = transmit(true, 10, 0);
        const int first = PICTURE + LINE + MISSING[i][0];
        for (int time = first; time < first + MISSING[i][1]; time++)
            for (int channel = 0; channel < 3; channel++)
                t->symbols[time][channel].value = blanking_symbol(false, time, channel);
        assert_false(recording_passes(play(t), 1));
        assert_mentions(err.message, "TMDS channel");
        release();
    }
}

static void unknown_symbols_give_unknown_pixels(void **state)
{
    for (int channels = 1; channels <= 3; channels++) {
        transmitter *t = transmit(false, 10, 0);
        for (int i = 0; i < 3 * channels; i++)
            t->symbols[PICTURE + LINE + (int[]){0, 7, WIDTH - 1}[i % 3]][i / 3].unknown = 0x0ff;
        recording *r = play(t);
        const uint8_t *unknown = next_frame(r).facts.unknown;
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            assert_int_equal(unknown[i], i == WIDTH || i == WIDTH + 7 || i == 2 * WIDTH - 1);
        assert_true(recording_passes(r, 0));
        t->symbols[PICTURE + 25][channels - 1].unknown = 1;
        assert_false(recording_passes(play(t), 1));
        assert_mentions(err.message, "tmds%d", channels - 1);
        release();
    }
}

static void a_link_with_no_control_symbols_is_named(void **state)
{
    transmitter *t = transmit(false, 1, 0);
    assert_int_equal(watch_recording(play(t), 5 * PICTURE, 20), RC_OK);
    memset(t->symbols, 0, sizeof t->symbols);
    assert_int_equal(watch_recording(play(t), 5 * PICTURE, 20), RC_ENVIRONMENT_ERROR);
    assert_mentions(err.message, "control symbols");
    release();
}

static void tmds_takes_the_place_of_colors_and_syncs(void **state)
{
    static const char *const KEYS[] = {"red", "gray", "hsync", "enable"};
    rc_bench bench;
    for (size_t i = 0; i < RC_COUNT(KEYS); i++) {
        assert_int_equal(
            read_bench_keys(text_of("'video': {'tmds': ['b', 'g', 'r'], '%s': 'p'}", KEYS[i]), &bench),
            RC_BAD_INPUT);
        assert_mentions(err.message, "video.%s", KEYS[i]);
    }
    release();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_byte_at_every_disparity_decodes_and_nothing_else_does),
        cmocka_unit_test(dvi_and_hdmi_give_their_pictures_from_any_start),
        cmocka_unit_test(a_symbol_out_of_its_place_is_named),
        cmocka_unit_test(hdmi_without_a_preamble_or_a_guard_band_is_a_mismatch),
        cmocka_unit_test(unknown_symbols_give_unknown_pixels),
        cmocka_unit_test(a_link_with_no_control_symbols_is_named),
        cmocka_unit_test(tmds_takes_the_place_of_colors_and_syncs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

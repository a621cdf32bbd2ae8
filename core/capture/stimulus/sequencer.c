#include "core/capture/stimulus/sequencer.h"

#include "core/base/numbers.h"

#include <string.h>

struct rc_sequencer {
    rc_sequencer_setup setup;
    size_t size; /* of a word, in 32 bits */
    uint64_t random, stall_below;
    int64_t idle; /* words before feeding starts */

    rc_picture_reader *reader;
    int pictures_left;
    rc_image picture;
    int beats; /* of a line */
    int x, y;  /* of the next word: in beats, and in lines from the first idle one */

    /* A line is prepared whole, as loops over one field at a time are quick. */
    rc_arena *arena;
    uint32_t *line, *values, *idle_word;
    int capacity;
};

/* SplitMix64 */
static uint64_t next_random(uint64_t *state)
{
    uint64_t z = *state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

/* Flips the bits that are 1 in each of `values`, in words that were idle. */
static void add_signal(const rc_sequencer *s, int signal, const uint32_t *restrict values, size_t count,
                       uint32_t *restrict words)
{
    const rc_word_layout *layout = s->setup.layout;
    const size_t size = s->size;
    for (size_t f = 0; f < layout->fields.count; f++) {
        const rc_word_field field = layout->fields.items[f];
        const uint32_t mask = UINT32_MAX >> (32 - field.width);
        if (field.signal != signal)
            continue;
        uint32_t *word = words + field.place / 32;
        for (size_t i = 0; i < count; i++)
            word[i * size] ^= (values[i] >> field.shift & mask) << field.place % 32;
    }
}

static void raise_signal(const rc_sequencer *s, rc_feed_signal signal, uint32_t *word)
{
    add_signal(s, (int)signal, &(uint32_t){1}, 1, word);
}

/* In 16 bits. */
static uint32_t channel_at(const rc_image *image, int x, int y, int channel)
{
    if (image->pixels16)
        return rc_image_at16(image, x, y)[channel];
    return 257 * (image->palette ? rc_color_channel(rc_image_color(image, x, y), channel)
                                 : rc_image_at(image, x, y)[channel]);
}

static uint32_t gray_at(const rc_feed *feed, const rc_image *image, int x, int y)
{
    static const char ORDER[] = "rgb";
    if (feed->bayer)
        return channel_at(image, x, y, (int)(strchr(ORDER, feed->bayer[y % 2 * 2 + x % 2]) - ORDER));
    const uint32_t sum = 299 * channel_at(image, x, y, 0) + 587 * channel_at(image, x, y, 1) +
                         114 * channel_at(image, x, y, 2);
    /* The luma is rounded at the picture's own depth. */
    return image->pixels16 ? (sum + 500) / 1000 : (sum / 257 + 500) / 1000 * 257;
}

/* One channel of one pixel of each beat. A last beat that is not full has zeros. */
static void add_channel(const rc_sequencer *s, int y, int pixel, int channel)
{
    const rc_feed *feed = s->setup.feed;
    const rc_image image = s->picture;
    const int signal = pixel ? RC_FEED_SIGNALS + 3 * (pixel - 1) + channel : channel,
              step = feed->pixels_per_beat;
    const int dropped = 16 - s->setup.layout->widths[signal],
              count = (int)rc_ceil_div(image.width - pixel, step);
    uint32_t *restrict values = s->values;
    const uint8_t *line = rc_image_at(&image, 0, y);
    if (feed->gray)
        for (int i = 0; i < count; i++)
            values[i] = gray_at(feed, &image, i * step + pixel, y) >> dropped;
    else if (image.channels == 3 && !image.pixels16 && step == 1) /* the usual case, which is vectorised */
        for (int i = 0; i < count; i++)
            values[i] = 257u * line[3 * i + channel] >> dropped;
    else
        for (int i = 0; i < count; i++)
            values[i] = channel_at(&image, i * step + pixel, y, channel) >> dropped;
    add_signal(s, signal, values, (size_t)RC_MAX(count, 0), s->line);
}

static void prepare_line(const rc_sequencer *s, int y)
{
    const rc_feed *feed = s->setup.feed;
    memcpy(s->line, s->idle_word, s->size * sizeof *s->line);
    raise_signal(s, RC_FEED_VALID, s->line);
    s->line[0] |= feed->ready ? RC_WORD_WAITS : 0;
    for (size_t done = s->size, all = (size_t)s->beats * s->size; done < all; done *= 2)
        memcpy(s->line + done, s->line, RC_MIN(done, all - done) * sizeof *s->line);
    if (y == 0)
        raise_signal(s, RC_FEED_FIRST, s->line);
    raise_signal(s, RC_FEED_LAST, s->line + (size_t)(s->beats - 1) * s->size);
    for (int pixel = 0; pixel < feed->pixels_per_beat; pixel++)
        for (int channel = 0; channel < (feed->gray ? 1 : 3); channel++)
            add_channel(s, y, pixel, channel);
}

static rc_status start_picture(rc_sequencer *s, rc_error *err)
{
    const rc_feed *feed = s->setup.feed;
    RC_TRY(rc_picture_reader_next(s->reader, &s->picture, err));
    s->beats = (int)rc_ceil_div(s->picture.width, feed->pixels_per_beat);
    if (s->beats <= s->capacity)
        return RC_OK;
    s->capacity = s->beats;
    RC_NEW(s->arena, s->line, (size_t)s->beats * s->size, err);
    RC_NEW(s->arena, s->values, s->beats, err);
    return RC_OK;
}

static bool stalls(rc_sequencer *s)
{
    return s->stall_below && next_random(&s->random) < s->stall_below;
}

static void step_raster(rc_sequencer *s, int words)
{
    const rc_feed *feed = s->setup.feed;
    if ((s->x += words) < s->beats + feed->blanking[0])
        return;
    s->x = 0;
    if (++s->y < s->picture.height + feed->blanking[1])
        return;
    s->y = 0;
    s->pictures_left -= !feed->repeat;
}

/* Writes at least one word, and at most `room`. The first is idle already. */
static rc_status feed_words(rc_sequencer *s, uint32_t *words, size_t room, size_t *written, rc_error *err)
{
    const rc_feed *feed = s->setup.feed;
    const int y = s->y - feed->blanking[1];
    if (y >= 0 && (s->x == 0 || s->x < s->beats) && stalls(s))
        return RC_OK;
    if (s->x == 0 && s->y == 0)
        RC_TRY(start_picture(s, err));
    if (s->x == 0 && y >= 0)
        prepare_line(s, y);
    if (y >= 0 && s->x < s->beats) {
        *written = s->stall_below ? 1 : RC_MIN(room, (size_t)(s->beats - s->x));
        memcpy(words, s->line + (size_t)s->x * s->size, *written * s->size * sizeof *words);
    }
    if (s->x == s->beats)
        raise_signal(s, RC_FEED_HSYNC, words);
    if (y < 0 && s->y == 0)
        raise_signal(s, RC_FEED_VSYNC, words);
    step_raster(s, (int)*written);
    return RC_OK;
}

rc_status rc_sequencer_next(rc_sequencer *s, uint32_t *words, size_t count, rc_error *err)
{
    for (size_t written; count > 0; count -= written, words += written * s->size) {
        written = 1;
        for (size_t i = 0; i < s->size; i++)
            words[i] = s->idle_word[i];
        if (s->idle > 0)
            s->idle--;
        else if (s->pictures_left > 0)
            RC_TRY(feed_words(s, words, count, &written, err));
        else if (!s->reader && !stalls(s))
            raise_signal(s, RC_FEED_VALID, words);
    }
    return RC_OK;
}

rc_status rc_sequencer_create(rc_arena *arena, const rc_sequencer_setup *setup, rc_sequencer **out,
                              rc_error *err)
{
    const rc_feed *feed = setup->feed;
    rc_sequencer *s;
    RC_NEW(arena, s, 1, err);
    /* AXI4-Stream lets `valid` rise only after an edge that is out of reset. */
    *s = (rc_sequencer){*setup,
                        (size_t)setup->layout->bits / 32,
                        setup->seed,
                        .stall_below = setup->stalls ? (uint64_t)(feed->stall * 0x1p64) : 0,
                        .idle = setup->reset_cycles + (feed->pictures.count > 0 && setup->layout->has_valid) +
                                feed->delay,
                        .pictures_left = feed->pictures.count,
                        .arena = arena};
    s->random = next_random(&s->random); /* so that neighbouring seeds give unrelated stalls */
    *out = s;
    RC_NEW(arena, s->idle_word, s->size, err);
    for (size_t f = 0; f < setup->layout->fields.count; f++) {
        const rc_word_field *field = &setup->layout->fields.items[f];
        if (field->inverted)
            s->idle_word[field->place / 32] |= UINT32_MAX >> (32 - field->width) << field->place % 32;
    }
    return feed->pictures.count ? rc_picture_reader_create(arena, &feed->pictures, &s->reader, err) : RC_OK;
}

#include "core/capture/simulator/wiring.h"

#include "core/base/numbers.h"

/* The place of the port's lowest bit in the word, or -1 if there is no room. */
static int place_port(rc_wiring *wiring, const rc_port *port)
{
    int place = 0;
    for (int i = 0; i < wiring->port_count; place += wiring->ports[i++]->width)
        if (wiring->ports[i] == port)
            return place;
    if (place + port->width > 32)
        return -1;
    wiring->ports[wiring->port_count++] = port;
    return place;
}

static bool connect(rc_wiring *wiring, rc_signal_bit from, uint32_t pin)
{
    wiring->inverted |= from.inverted ? pin : 0;
    if (!from.port)
        return true;
    const int place = place_port(wiring, from.port), bit = place + from.position;
    for (int byte = 0; byte < 256 && place >= 0; byte++)
        wiring->pins[bit / 8][byte] |= byte >> bit % 8 & 1 ? pin : 0;
    return place >= 0;
}

static bool connect_pin(rc_wiring *wiring, const rc_harness *harness, int pin)
{
    rc_signal_bit bits[RC_MAX_SIGNAL_BITS];
    if (!rc_signal_trace(harness->bench->video.pins[pin]->valuestring, &harness->ports, bits))
        return false;
    const int kept = RC_MIN(harness->widths[pin], 8);
    const uint32_t lowest = pin <= RC_PIN_BLUE ? 1u << 8 * pin : RC_PIN_BIT(pin);
    for (int i = 0; i < kept; i++)
        if (!connect(wiring, bits[i], lowest << (kept - 1 - i)))
            return false;
    return true;
}

void rc_wiring_plan(const rc_harness *harness, rc_wiring *out)
{
    *out = (rc_wiring){0};
    for (int pin = 0; pin < RC_PIN_COUNT; pin++)
        if (harness->bench->video.pins[pin] && !connect_pin(out, harness, pin)) {
            out->port_count = 0;
            return;
        }
}

static uint32_t pins_of(const rc_wiring *wiring, uint32_t word)
{
    return wiring->pins[0][word & 0xff] | wiring->pins[1][word >> 8 & 0xff] |
           wiring->pins[2][word >> 16 & 0xff] | wiring->pins[3][word >> 24];
}

void rc_wiring_apply(const rc_wiring *wiring, rc_sample *samples, size_t count)
{
    for (size_t i = 0; i < count && wiring->port_count > 0; i++)
        samples[i] = (rc_sample){pins_of(wiring, samples[i].value) ^ wiring->inverted,
                                 pins_of(wiring, samples[i].unknown)};
}

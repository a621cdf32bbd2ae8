#include "core/capture/video/tmds_code.h"

#include "core/base/numbers.h"

#include <stddef.h>

static const uint16_t CONTROL[] = {0x354, 0x0ab, 0x154, 0x2ab};
static const uint16_t TERC4[] = {0x29c, 0x263, 0x2e4, 0x2e2, 0x171, 0x11e, 0x18e, 0x13c,
                                 0x2cc, 0x139, 0x19c, 0x2c6, 0x28e, 0x271, 0x163, 0x2c3};

/* Bit 9 says that the low byte is inverted, and bit 8 that its bits were chained by XOR and not by XNOR. */
static rc_tmds_meaning read_as_data(unsigned symbol)
{
    const bool inverted = symbol >> 9 & 1, by_xor = symbol >> 8 & 1;
    const unsigned chained = (inverted ? ~symbol : symbol) & 0xff;
    rc_tmds_meaning meaning = {.byte = (uint8_t)(chained ^ chained << 1 ^ (by_xor ? 0 : 0xfe)),
                               .disparity = (int8_t)(2 * __builtin_popcount(symbol) - RC_TMDS_BITS),
                               .control = -1,
                               .terc4 = -1};
    const int ones = __builtin_popcount(meaning.byte), excess = __builtin_popcount(chained) - 4;
    /* An encoder chains for the fewest transitions, and inverts to bring the disparity back to zero. */
    const bool fewest_transitions = by_xor == (ones < 4 || (ones == 4 && meaning.byte & 1));
    for (int sign = -1; sign <= 1; sign++)
        meaning.sent_at[sign + 1] =
            fewest_transitions && inverted == (sign * excess == 0 ? !by_xor : sign * excess > 0);
    return meaning;
}

void rc_tmds_tabulate(rc_tmds_meaning meanings[RC_TMDS_SYMBOLS])
{
    for (unsigned symbol = 0; symbol < RC_TMDS_SYMBOLS; symbol++)
        meanings[symbol] = read_as_data(symbol);
    for (size_t i = 0; i < RC_COUNT(CONTROL); i++)
        meanings[CONTROL[i]].control = (int8_t)i;
    for (size_t i = 0; i < RC_COUNT(TERC4); i++)
        meanings[TERC4[i]].terc4 = (int8_t)i;
}

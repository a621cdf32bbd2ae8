#include "core/base/modes.h"

#include <stddef.h>

// clang-format off
/* Size and rate; front porch, sync and back porch across, then down; the levels of the two pulses. */
#define MODES(MODE) \
    MODE( 640,  480, 60,     16,  96,  48,   10, 2, 33,   0, 0) \
    MODE( 640,  480, 72,     24,  40, 128,    9, 3, 28,   0, 0) \
    MODE( 640,  480, 75,     16,  64, 120,    1, 3, 16,   0, 0) \
    MODE( 640,  480, 85,     56,  56,  80,    1, 3, 25,   0, 0) \
    MODE( 720,  480, 60,     16,  62,  60,    9, 6, 30,   0, 0) \
    MODE( 720,  576, 50,     12,  64,  68,    5, 5, 39,   0, 0) \
    MODE( 800,  600, 60,     40, 128,  88,    1, 4, 23,   1, 1) \
    MODE( 800,  600, 56,     24,  72, 128,    1, 2, 22,   1, 1) \
    MODE( 800,  600, 72,     56, 120,  64,   37, 6, 23,   1, 1) \
    MODE( 800,  600, 75,     16,  80, 160,    1, 3, 21,   1, 1) \
    MODE( 800,  600, 85,     32,  64, 152,    1, 3, 27,   1, 1) \
    MODE( 848,  480, 60,     16, 112, 112,    6, 8, 23,   1, 1) \
    MODE(1024,  768, 60,     24, 136, 160,    3, 6, 29,   0, 0) \
    MODE(1024,  768, 70,     24, 136, 144,    3, 6, 29,   0, 0) \
    MODE(1024,  768, 75,     16,  96, 176,    1, 3, 28,   1, 1) \
    MODE(1024,  768, 85,     48,  96, 208,    1, 3, 36,   1, 1) \
    MODE(1152,  864, 75,     64, 128, 256,    1, 3, 32,   1, 1) \
    MODE(1280,  720, 60,    110,  40, 220,    5, 5, 20,   1, 1) \
    MODE(1280,  720, 50,    440,  40, 220,    5, 5, 20,   1, 1) \
    MODE(1280,  720, 30,   1760,  40, 220,    5, 5, 20,   1, 1) \
    MODE(1280,  768, 60,     64, 128, 192,    3, 7, 20,   0, 1) \
    MODE(1280,  800, 60,     72, 128, 200,    3, 6, 22,   0, 1) \
    MODE(1280,  960, 60,     96, 112, 312,    1, 3, 36,   1, 1) \
    MODE(1280, 1024, 60,     48, 112, 248,    1, 3, 38,   1, 1) \
    MODE(1280, 1024, 75,     16, 144, 248,    1, 3, 38,   1, 1) \
    MODE(1360,  768, 60,     64, 112, 256,    3, 6, 18,   1, 1) \
    MODE(1366,  768, 60,     70, 143, 213,    3, 3, 24,   1, 1) \
    MODE(1400, 1050, 60,     88, 144, 232,    3, 4, 32,   0, 1) \
    MODE(1440,  900, 60,     80, 152, 232,    3, 6, 25,   0, 1) \
    MODE(1600,  900, 60,     24,  80,  96,    1, 3, 96,   1, 1) \
    MODE(1680, 1050, 60,    104, 176, 280,    3, 6, 30,   0, 1) \
    MODE(1920, 1080, 60,     88,  44, 148,    4, 5, 36,   1, 1) \
    MODE(1920, 1080, 50,    528,  44, 148,    4, 5, 36,   1, 1) \
    MODE(1920, 1080, 24,    638,  44, 148,    4, 5, 36,   1, 1)

#define NAME(width, height, hertz, ...) #width "x" #height "@" #hertz,
#define AXIS(visible, front, sync, back, level) \
    {visible, front, sync, back, (visible) + (front) + (sync) + (back), level}
#define TIMING(width, height, hertz, h_front, h_sync, h_back, v_front, v_sync, v_back, h_level, v_level) \
    {AXIS(width, h_front, h_sync, h_back, h_level), AXIS(height, v_front, v_sync, v_back, v_level)},

const char *const rc_mode_names[] = {MODES(NAME) NULL};
const rc_video_timing rc_modes[] = {MODES(TIMING)};
// clang-format on

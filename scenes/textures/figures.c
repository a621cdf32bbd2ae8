/* The figures that stand in the castle. */
#include "figures.h"

enum {
    STEEL = 0xb4bccc,
    IRON = 0x62646e,
    GOLD = 0xf0bc48,
    BRONZE = 0xb87a3c,
    STONE = 0x968c7c,
    CLAY = 0xb4643c,
    OAK = 0xa8703c,
    LEATHER = 0x64402a,
    CRIMSON = 0xb4242c,
    CLOAK = 0x781820,
    BLUE = 0x3448a8,
    GREEN = 0x3c7430,
    ORANGE = 0xffa020,
    SKIN = 0xf0b890,
    WHITE = 0xf4f0ec,
    SHROUD = 0xc8f4f4,
    BLACK = 0x0c0c14,
    FLAME = 0xe84810,
};

/* clang-format off */
/* Shape, its two ends as x, y and radius, bulge, z, thickness, finish, colour, and whether it is paired. */
const solid KNIGHT[] = {
    /* plinth */
    {LATHED, {0, 0, 0.2}, {0, 0.035, 0.2}, 0, 0, 0.6, MATT, STONE, false},
    {LATHED, {0, 0.035, 0.175}, {0, 0.06, 0.185}, 0, 0, 0.6, MATT, STONE, false},
    /* cloak */
    {LATHED, {0, 0.13, 0.17}, {0, 0.7, 0.11}, 0, -0.12, 0.4, CLOTH, CLOAK, false},
    /* feet */
    {CAPSULE, {0.095, 0.078, 0.02}, {0.066, 0.088, 0.028}, 0, 0.04, 1, METAL, STEEL, true},
    /* legs */
    {LATHED, {0.064, 0.1, 0.024}, {0.06, 0.25, 0.032}, 0.009, 0, 1, METAL, STEEL, true},
    {CAPSULE, {0.06, 0.262, 0.033}, {0.06, 0.262, 0.033}, 0, 0.018, 1, METAL, STEEL, true},
    {LATHED, {0.06, 0.27, 0.034}, {0.05, 0.44, 0.05}, 0.004, 0, 1, METAL, STEEL, true},
    /* tabard */
    {LATHED, {0, 0.27, 0.058}, {0, 0.48, 0.05}, 0, 0.06, 0.6, CLOTH, CRIMSON, false},
    {LATHED, {0, 0.255, 0.06}, {0, 0.272, 0.058}, 0, 0.075, 0.5, METAL, GOLD, false},
    /* skirt */
    {LATHED, {0, 0.39, 0.112}, {0, 0.43, 0.1}, 0, 0, 0.75, METAL, STEEL, false},
    {LATHED, {0, 0.43, 0.104}, {0, 0.475, 0.085}, 0, 0.006, 0.8, METAL, STEEL, false},
    /* belt */
    {LATHED, {0, 0.475, 0.087}, {0, 0.498, 0.083}, 0, 0.014, 1, MATT, LEATHER, false},
    {CAPSULE, {0, 0.486, 0.017}, {0, 0.486, 0.017}, 0, 0.1, 1, METAL, GOLD, false},
    /* breastplate */
    {CAPSULE, {0, 0.55, 0.078}, {0, 0.625, 0.103}, 0, 0, 0.85, METAL, STEEL, false},
    {CAPSULE, {0, 0.585, 0.007}, {0, 0.665, 0.007}, 0, 0.09, 1, METAL, GOLD, false},
    {CAPSULE, {-0.026, 0.638, 0.007}, {0.026, 0.638, 0.007}, 0, 0.09, 1, METAL, GOLD, false},
    /* arms */
    {CAPSULE, {0.13, 0.66, 0.034}, {0.158, 0.55, 0.028}, 0, 0, 1, METAL, STEEL, true},
    {CAPSULE, {0.138, 0.645, 0.041}, {0.138, 0.645, 0.041}, 0, 0.015, 1, METAL, STEEL, true},
    {CAPSULE, {0.11, 0.69, 0.04}, {0.128, 0.676, 0.046}, 0, 0.03, 1, METAL, STEEL, true},
    {CAPSULE, {-0.158, 0.545, 0.03}, {-0.21, 0.56, 0.022}, 0, 0.04, 1, METAL, STEEL, false},
    {CAPSULE, {-0.222, 0.565, 0.028}, {-0.222, 0.565, 0.028}, 0, 0.09, 1, METAL, STEEL, false},
    /* gorget */
    {LATHED, {0, 0.705, 0.06}, {0, 0.73, 0.046}, 0, 0.045, 1, METAL, GOLD, false},
    /* helmet */
    {LATHED, {0, 0.73, 0.05}, {0, 0.82, 0.058}, 0.006, 0.05, 1, METAL, STEEL, false},
    {CAPSULE, {0, 0.818, 0.058}, {0, 0.818, 0.058}, 0, 0.049, 1, METAL, STEEL, false},
    {CAPSULE, {0.012, 0.802, 0.006}, {0.044, 0.806, 0.005}, 0, 0.115, 1, MATT, BLACK, true},
    {CAPSULE, {0.022, 0.752, 0.003}, {0.022, 0.774, 0.003}, 0, 0.11, 1, MATT, BLACK, true},
    {CAPSULE, {0, 0.737, 0.005}, {0, 0.865, 0.006}, 0, 0.115, 1, METAL, GOLD, false},
    /* plume */
    {CAPSULE, {0, 0.88, 0.012}, {0.014, 0.925, 0.028}, 0, 0.03, 1, CLOTH, CRIMSON, false},
    {CAPSULE, {0.014, 0.925, 0.028}, {0.06, 0.925, 0.024}, 0, 0.03, 1, CLOTH, CRIMSON, false},
    {CAPSULE, {0.06, 0.925, 0.024}, {0.1, 0.865, 0.008}, 0, 0.03, 1, CLOTH, CRIMSON, false},
    /* spear */
    {LATHED, {-0.225, 0, 0.009}, {-0.225, 0.9, 0.008}, 0, 0.08, 1, MATT, LEATHER, false},
    {LATHED, {-0.225, 0.885, 0.006}, {-0.225, 0.995, 0}, 0.021, 0.09, 1, METAL, STEEL, false},
    {CAPSULE, {-0.255, 0.878, 0.005}, {-0.195, 0.878, 0.005}, 0, 0.1, 1, METAL, GOLD, false},
    /* shield */
    {LATHED, {0.15, 0.3, 0}, {0.15, 0.58, 0.098}, 0.04, 0.13, 0.25, METAL, GOLD, false},
    {LATHED, {0.15, 0.32, 0}, {0.15, 0.568, 0.086}, 0.034, 0.137, 0.25, MATT, BLUE, false},
    {CAPSULE, {0.15, 0.36, 0.009}, {0.15, 0.555, 0.009}, 0, 0.165, 0.5, METAL, GOLD, false},
    {CAPSULE, {0.08, 0.495, 0.009}, {0.22, 0.495, 0.009}, 0, 0.165, 0.5, METAL, GOLD, false},
    {CAPSULE, {0.15, 0.495, 0.022}, {0.15, 0.495, 0.022}, 0, 0.168, 0.6, METAL, GOLD, false},
    {0},
};

const solid WIZARD[] = {
    /* shoes */
    {CAPSULE, {0.1, 0.016, 0.014}, {0.045, 0.02, 0.022}, 0, 0.14, 1, MATT, LEATHER, true},
    /* robe */
    {LATHED, {0, 0.02, 0.185}, {0, 0.43, 0.1}, -0.008, 0, 0.7, CLOTH, BLUE, false},
    {LATHED, {0, 0.02, 0.188}, {0, 0.045, 0.18}, 0, 0.03, 0.7, METAL, GOLD, false},
    {LATHED, {0, 0.045, 0.022}, {0, 0.42, 0.012}, 0, 0.14, 0.3, MATT, GOLD, false},
    {CAPSULE, {0, 0.45, 0.095}, {0, 0.56, 0.108}, 0, 0, 0.7, CLOTH, BLUE, false},
    /* sash */
    {LATHED, {0, 0.4, 0.107}, {0, 0.428, 0.103}, 0, 0.02, 0.8, MATT, CRIMSON, false},
    /* sleeves */
    {CAPSULE, {0.095, 0.6, 0.045}, {0.15, 0.48, 0.05}, 0, 0.01, 1, CLOTH, BLUE, true},
    {CAPSULE, {-0.15, 0.48, 0.05}, {-0.195, 0.49, 0.052}, 0, 0.04, 1, CLOTH, BLUE, false},
    {CAPSULE, {0.15, 0.48, 0.048}, {0.12, 0.43, 0.05}, 0, 0.06, 1, CLOTH, BLUE, false},
    /* book */
    {LATHED, {0.1, 0.38, 0.052}, {0.1, 0.51, 0.052}, 0, 0.13, 0.15, MATT, CRIMSON, false},
    {CAPSULE, {0.1, 0.455, 0.02}, {0.1, 0.455, 0.02}, 0, 0.14, 0.3, METAL, GOLD, false},
    /* hands */
    {CAPSULE, {0.125, 0.39, 0.022}, {0.105, 0.392, 0.02}, 0, 0.15, 1, MATT, SKIN, false},
    {CAPSULE, {-0.236, 0.51, 0.026}, {-0.236, 0.51, 0.026}, 0, 0.11, 1, MATT, SKIN, false},
    /* staff */
    {LATHED, {-0.225, 0, 0.009}, {-0.245, 0.77, 0.013}, 0, 0.1, 1, MATT, LEATHER, false},
    {CAPSULE, {-0.245, 0.765, 0.02}, {-0.245, 0.765, 0.02}, 0, 0.11, 1, METAL, GOLD, false},
    {CAPSULE, {-0.245, 0.818, 0.042}, {-0.245, 0.818, 0.042}, 0, 0.1, 1, GLOW, 0x30c8e8, false},
    /* hair */
    {CAPSULE, {0.05, 0.7, 0.024}, {0.068, 0.62, 0.02}, 0, 0.06, 1, CLOTH, WHITE, true},
    /* face */
    {CAPSULE, {0, 0.68, 0.05}, {0, 0.7, 0.052}, 0, 0.07, 1, MATT, SKIN, false},
    /* beard */
    {LATHED, {0, 0.44, 0}, {0, 0.668, 0.052}, 0.03, 0.11, 0.6, CLOTH, WHITE, false},
    {CAPSULE, {0.008, 0.666, 0.011}, {0.046, 0.645, 0.006}, 0, 0.15, 1, MATT, WHITE, true},
    /* nose */
    {CAPSULE, {0, 0.68, 0.012}, {0, 0.7, 0.006}, 0, 0.145, 1, MATT, SKIN, false},
    /* eyes */
    {CAPSULE, {0.022, 0.7, 0.0055}, {0.022, 0.7, 0.0055}, 0, 0.125, 1, MATT, BLACK, true},
    {CAPSULE, {0.012, 0.713, 0.005}, {0.04, 0.718, 0.006}, 0, 0.13, 1, MATT, WHITE, true},
    /* hat */
    {LATHED, {0, 0.728, 0.135}, {0, 0.762, 0.06}, 0, 0.08, 0.5, MATT, BLUE, false},
    {LATHED, {0, 0.762, 0.064}, {0, 0.783, 0.057}, 0, 0.08, 1, METAL, GOLD, false},
    {LATHED, {0, 0.783, 0.057}, {0.018, 0.91, 0.022}, 0, 0.07, 1, CLOTH, BLUE, false},
    {CAPSULE, {0.018, 0.908, 0.022}, {0.075, 0.955, 0.005}, 0, 0.07, 1, MATT, BLUE, false},
    {0},
};

const solid GHOST[] = {
    /* sheet */
    {LATHED, {0.05, 0.02, 0.27}, {0, 0.74, 0.165}, -0.025, 0, 0.8, RAGS, SHROUD, false},
    {CAPSULE, {0, 0.74, 0.165}, {0, 0.74, 0.165}, 0, 0, 0.8, MATT, SHROUD, false},
    /* arms */
    {CAPSULE, {0.15, 0.55, 0.07}, {0.3, 0.63, 0.042}, 0, 0.02, 1, MATT, SHROUD, true},
    {CAPSULE, {0.3, 0.63, 0.042}, {0.37, 0.56, 0.012}, 0, 0.02, 1, MATT, SHROUD, true},
    /* eyes */
    {CAPSULE, {0.066, 0.735, 0.036}, {0.06, 0.77, 0.028}, 0, 0.14, 0.2, MATT, BLACK, true},
    {CAPSULE, {0.062, 0.745, 0.012}, {0.062, 0.745, 0.012}, 0, 0.15, 1, GLOW, 0x40f0c0, true},
    /* mouth */
    {CAPSULE, {0, 0.6, 0.036}, {0, 0.65, 0.026}, 0, 0.17, 0.2, MATT, BLACK, false},
    {0},
};

const solid BARREL[] = {
    {LATHED, {0, 0, 0.3}, {0, 0.96, 0.3}, 0.09, 0, 1, STAVES, OAK, false},
    /* hoops */
    {LATHED, {0, 0.03, 0.318}, {0, 0.09, 0.338}, 0, 0.01, 1, METAL, IRON, false},
    {LATHED, {0, 0.25, 0.376}, {0, 0.31, 0.386}, 0, 0.01, 1, METAL, IRON, false},
    {LATHED, {0, 0.65, 0.386}, {0, 0.71, 0.376}, 0, 0.01, 1, METAL, IRON, false},
    {LATHED, {0, 0.87, 0.338}, {0, 0.93, 0.318}, 0, 0.01, 1, METAL, IRON, false},
    /* bung */
    {CAPSULE, {0, 0.48, 0.032}, {0, 0.48, 0.032}, 0, 0.39, 0.5, MATT, LEATHER, false},
    {0},
};

const solid BRAZIER[] = {
    /* legs */
    {CAPSULE, {0.17, 0.018, 0.018}, {0.12, 0.04, 0.014}, 0, 0, 1, METAL, IRON, true},
    {CAPSULE, {0.12, 0.04, 0.014}, {0.028, 0.24, 0.014}, 0, 0, 1, METAL, IRON, true},
    {CAPSULE, {0.028, 0.24, 0.014}, {0.12, 0.44, 0.014}, 0, 0, 1, METAL, IRON, true},
    {CAPSULE, {0, 0.018, 0.017}, {0, 0.42, 0.013}, 0, 0.03, 1, METAL, IRON, false},
    {CAPSULE, {0, 0.24, 0.042}, {0, 0.24, 0.042}, 0, 0.02, 1, METAL, GOLD, false},
    /* bowl */
    {LATHED, {0, 0.41, 0.05}, {0, 0.55, 0.2}, 0.04, 0.03, 1, METAL, BRONZE, false},
    {CAPSULE, {-0.2, 0.555, 0.016}, {0.2, 0.555, 0.016}, 0, 0.24, 1, METAL, GOLD, false},
    /* coals */
    {CAPSULE, {0.13, 0.575, 0.026}, {0.13, 0.575, 0.026}, 0, 0.15, 1, MATT, 0x6a2410, true},
    {CAPSULE, {0.045, 0.578, 0.03}, {0.045, 0.578, 0.03}, 0, 0.15, 1, MATT, 0x8a3010, true},
    {LATHED, {0, 0.56, 0.11}, {0.01, 0.99, 0}, 0.04, 0, 0.2, FIRE, FLAME, false},
    {LATHED, {-0.1, 0.56, 0.065}, {-0.13, 0.82, 0}, 0.025, 0.03, 0.2, FIRE, FLAME, false},
    {LATHED, {0.1, 0.56, 0.065}, {0.125, 0.86, 0}, 0.025, 0.03, 0.2, FIRE, FLAME, false},
    {0},
};

const solid TREE[] = {
    /* pot */
    {LATHED, {0, 0, 0.1}, {0, 0.03, 0.09}, 0, 0, 1, MATT, CLAY, false},
    {LATHED, {0, 0.03, 0.08}, {0, 0.2, 0.125}, 0.022, 0, 1, MATT, CLAY, false},
    {LATHED, {0, 0.2, 0.138}, {0, 0.235, 0.142}, 0, 0.005, 1, MATT, CLAY, false},
    /* trunk */
    {CAPSULE, {0, 0.22, 0.02}, {0.012, 0.38, 0.014}, 0, 0, 1, MATT, LEATHER, false},
    {CAPSULE, {0.012, 0.38, 0.014}, {-0.01, 0.55, 0.013}, 0, 0, 1, MATT, LEATHER, false},
    /* crown */
    {CAPSULE, {0, 0.8, 0.15}, {0, 0.8, 0.15}, 0, 0, 1, LEAVES, GREEN, false},
    {CAPSULE, {-0.11, 0.64, 0.125}, {-0.11, 0.64, 0.125}, 0, 0.03, 1, LEAVES, GREEN, false},
    {CAPSULE, {0.115, 0.66, 0.125}, {0.115, 0.66, 0.125}, 0, 0.02, 1, LEAVES, GREEN, false},
    {CAPSULE, {0.01, 0.59, 0.115}, {0.01, 0.59, 0.115}, 0, 0.08, 1, LEAVES, GREEN, false},
    /* fruit */
    {CAPSULE, {-0.06, 0.84, 0.021}, {-0.06, 0.84, 0.021}, 0, 0.22, 1, MATT, ORANGE, false},
    {CAPSULE, {0.07, 0.78, 0.021}, {0.07, 0.78, 0.021}, 0, 0.22, 1, MATT, ORANGE, false},
    {CAPSULE, {-0.16, 0.65, 0.021}, {-0.16, 0.65, 0.021}, 0, 0.22, 1, MATT, ORANGE, false},
    {CAPSULE, {-0.04, 0.68, 0.021}, {-0.04, 0.68, 0.021}, 0, 0.22, 1, MATT, ORANGE, false},
    {CAPSULE, {0.15, 0.63, 0.021}, {0.15, 0.63, 0.021}, 0, 0.22, 1, MATT, ORANGE, false},
    {CAPSULE, {0.03, 0.55, 0.021}, {0.03, 0.55, 0.021}, 0, 0.22, 1, MATT, ORANGE, false},
    {0},
};

const solid CHANDELIER[] = {
    /* stem */
    {LATHED, {0, 0.2, 0.011}, {0, 1, 0.009}, 0, 0, 1, METAL, IRON, false},
    {LATHED, {0, 0.95, 0.02}, {0, 1, 0.08}, 0, 0.01, 1, METAL, IRON, false},
    {CAPSULE, {0, 0.72, 0.03}, {0, 0.72, 0.03}, 0, 0.01, 1, METAL, GOLD, false},
    /* stays */
    {CAPSULE, {0, 0.72, 0.005}, {0.36, 0.21, 0.005}, 0, 0, 1, METAL, IRON, true},
    /* ring */
    {CAPSULE, {-0.42, 0.19, 0.022}, {0.42, 0.19, 0.022}, 0, 0.1, 1, METAL, BRONZE, false},
    {CAPSULE, {0.38, 0.18, 0.01}, {0, 0.08, 0.014}, 0, 0.05, 1, METAL, BRONZE, true},
    {CAPSULE, {0, 0.085, 0.042}, {0, 0.02, 0.008}, 0, 0.06, 1, METAL, GOLD, false},
    /* candles */
    {LATHED, {0.11, 0.2, 0.016}, {0.11, 0.235, 0.04}, 0, 0.11, 1, METAL, GOLD, true},
    {LATHED, {0.11, 0.235, 0.017}, {0.11, 0.37, 0.016}, 0, 0.11, 1, GLOW, 0xd8b880, true},
    {LATHED, {0.11, 0.37, 0.008}, {0.11, 0.48, 0}, 0.022, 0.11, 1, FIRE, FLAME, true},
    {LATHED, {0.28, 0.2, 0.016}, {0.28, 0.235, 0.04}, 0, 0.11, 1, METAL, GOLD, true},
    {LATHED, {0.28, 0.235, 0.017}, {0.28, 0.34, 0.016}, 0, 0.11, 1, GLOW, 0xd8b880, true},
    {LATHED, {0.28, 0.34, 0.008}, {0.28, 0.45, 0}, 0.022, 0.11, 1, FIRE, FLAME, true},
    {LATHED, {0.41, 0.2, 0.016}, {0.41, 0.235, 0.04}, 0, 0.11, 1, METAL, GOLD, true},
    {LATHED, {0.41, 0.235, 0.017}, {0.41, 0.36, 0.016}, 0, 0.11, 1, GLOW, 0xd8b880, true},
    {LATHED, {0.41, 0.36, 0.008}, {0.41, 0.47, 0}, 0.022, 0.11, 1, FIRE, FLAME, true},
    {0},
};
/* clang-format on */

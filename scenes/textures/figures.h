#ifndef FIGURES_H
#define FIGURES_H

#include "relief.h"

extern const solid KNIGHT[], WIZARD[], GHOST[], BARREL[], BRAZIER[], TREE[], CHANDELIER[];

#endif

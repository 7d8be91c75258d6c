/* relocation.h: the move-instead-of-spill option. */
#ifndef LSRA_SCAN_RELOCATION_H
#define LSRA_SCAN_RELOCATION_H
#include "lsra/scan/scan.h"

/* Moves the active occupants of these registers to free ones, where that seems cheaper than a
 * spill. The heaviest has the first choice. */
void relocate_occupants(Scan *scan, RegSet vacated);
#endif

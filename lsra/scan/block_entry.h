/* block_entry.h: the registers' state at the two ends of a block. */
#ifndef LSRA_SCAN_BLOCK_ENTRY_H
#define LSRA_SCAN_BLOCK_ENTRY_H
#include "lsra/scan/scan.h"

/* Puts each live value where the block's chosen predecessor left it. */
void enter_block(Scan *scan, const PlanBlock *block);

/* Then, for loop awareness, rearranges them to suit the loop that the block heads. */
void enter_loop(Scan *scan, const Loop *loop);

/* Makes the value active in a register, whatever was linked to it. */
void move_in(Scan *scan, ValueId value, Register reg);

/* Notes where each value of these boundary slots is now. */
void record_locations(Scan *scan, Range range);
#endif

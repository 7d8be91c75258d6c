/* stretch.h: scanning a method a stretch of blocks at a time.
 *
 * Between two stretches, a snapshot holds all that the rest of the scan depends on, so two runs
 * with equal snapshots need go on only as one. What a run decided within a stretch is kept as its
 * record, and one record of each stretch gives the results of a whole scan.
 *
 * A snapshot lacks what policies look back at, so their scans must be of one stretch. */
#ifndef LSRA_SCAN_STRETCH_H
#define LSRA_SCAN_STRETCH_H
#include "ir/liveness.h"
#include "lsra/scan/scan.h"

/* It starts when its first block has been entered. */
typedef struct {
    Range positions; /* in the block order */
    Range refs;
    Range slots;
    IdList carried;  /* values that earlier stretches have touched, and that have references left */
    IdList pending;  /* slots that earlier stretches have filled, and that the scan still needs */
    IdList fresh;    /* values that it is the first to touch */
    IdList finished; /* values whose last references are in it */
} Stretch;

typedef ARRAY(Stretch) Stretches;

/* Each but the last has at least that many references. */
Stretches stretches_of(Arena *arena, const Plan *plan, size_t least_refs);

typedef struct Snapshot Snapshot;

/* Writes the scan's state, as it stands at the start of the stretch, to `snapshot`, which has room
 * for snapshot_limit bytes. Returns how many it took: equal states give equal bytes. */
size_t snapshot_take(const Scan *scan, const Stretch *stretch, Snapshot *snapshot);
size_t snapshot_limit(const Stretch *stretch);
void snapshot_restore(Scan *scan, const Stretch *stretch, const Snapshot *snapshot);

typedef struct StretchRecord StretchRecord;

/* Of the stretch that has just been scanned from a snapshot. */
const StretchRecord *stretch_record(Arena *arena, const Scan *scan, const Stretch *stretch);

/* About how many bytes one record of each stretch takes. */
size_t stretch_records_size(const Plan *plan);

/* Replaying a record of each stretch, in order, leaves what the emitter reads. */
void stretch_replay(Scan *scan, const Stretch *stretch, const StretchRecord *record);
#endif

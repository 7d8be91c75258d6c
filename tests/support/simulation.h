/* simulation.h: runs allocated code with numbers along a random path, beside the method itself.
 * It is the plain way to find a wrong allocation, against which the checker is tested. */
#ifndef TESTS_SUPPORT_SIMULATION_H
#define TESTS_SUPPORT_SIMULATION_H
#include "base/random.h"
#include "lsra/allocation.h"

/* Whether some instruction on the path read another number than the method would have. */
bool simulation_goes_wrong(const Method *method, const Allocation *allocation, Random *random);
#endif

/* cluster.h: spreads evaluations over MPI ranks (docs/measuring.md). Every rank does this:
 *
 *     cluster_join; open the same evaluators in the same order, each through cluster_share;
 *     then a worker calls cluster_serve, and rank 0 calls cluster_verify and does the real work;
 *     cluster_leave, whatever has failed since the join.
 *
 * A lone process has a NULL Cluster, with which each function does nothing and succeeds. */
#ifndef FITNESS_CLUSTER_H
#define FITNESS_CLUSTER_H
#include "fitness/evaluator.h"

typedef struct Cluster Cluster;

/* Call it at most once. It fails if this is one of several ranks and the build has no MPI. */
bool cluster_join(Cluster **cluster, Diag *diag);

size_t cluster_size(const Cluster *cluster);

/* A worker is any rank but 0. It opens no database, prints nothing and exits with status 0: rank 0
 * reports its failures. */
bool cluster_is_worker(const Cluster *cluster);

/* On rank 0, an evaluator that shares its work among all ranks, and whose `close` closes `local`
 * too. Elsewhere, `local` itself. NULL gives NULL. */
Evaluator *cluster_share(Cluster *cluster, Evaluator *local);

/* Waits for the workers. Fails if one could not open its evaluators, or holds other inputs. */
bool cluster_verify(Cluster *cluster, Diag *diag);

/* Evaluates for rank 0 until that leaves. */
void cluster_serve(Cluster *cluster);

/* `diag` says why a worker leaves without having served. */
void cluster_leave(Cluster *cluster, const Diag *diag);
#endif

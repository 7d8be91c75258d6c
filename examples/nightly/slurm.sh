#!/bin/bash
#SBATCH --job-name=lsratune
#SBATCH --nodes=8
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --time=12:00:00
#SBATCH --requeue

# Submitted again or requeued, this job resumes from its last snapshot. To start the ranks with srun,
# use `srun --mpi=pmix --kill-on-bad-exit`: without the second flag, rank 0 waits for a lost rank
# for ever. It has not been run under Slurm.
set -u

# This script and rank 0 run on the first node. The database works on that node's own disk, and a
# snapshot goes back to shared storage every five minutes and at the end.
kept=$SLURM_SUBMIT_DIR/lsratune.db
working=$(mktemp --directory)/lsratune.db
[[ ! -e $kept ]] || cp "$kept" "$working"
snapshot() { sqlite3 "$working" ".backup '$kept.part'" && mv "$kept.part" "$kept"; }

while sleep 300; do snapshot; done &
saver=$!
mpirun --bind-to none lsratune tune jit.yaml --db "$working"
status=$?
kill "$saver"
snapshot
exit "$status"

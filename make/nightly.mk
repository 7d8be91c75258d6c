# Benchmarks of nightly runs. Each script takes its size as an argument, and describes itself.

NIGHTLY_BUDGET :=
KILLS := 100
NOISE_RUNS := 100

.PHONY: bench-nightly bench-kills bench-noise
bench-nightly: $(PROGRAM) corpus-subset
	@scripts/need-packages.sh time
	@bench/nightly.sh $(PROGRAM) corpus/real $(BUILD)/bench-nightly $(NIGHTLY_BUDGET)

bench-kills: $(PROGRAM)
	@scripts/need-packages.sh sqlite3
	@bench/kills.sh $(PROGRAM) $(KILLS)

bench-noise: $(PROGRAM)
	@bench/noise.sh $(PROGRAM) $(NOISE_RUNS)

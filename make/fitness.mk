# The allocator on real code: `make check-real` checks it, and `make bench-fitness` times it.
# RELEASED names an earlier lsratune, to time its search too.

RANDOM_ORDERINGS ?= 200

.PHONY: check-real bench-fitness
check-real: $(PROGRAM) corpus-subset
	@scripts/random-orderings.sh $(RANDOM_ORDERINGS) > $(BUILD)/random-orderings.txt
	@for target in $(TARGETS); do \
		$(PROGRAM) score corpus/real/$$target --check --published \
			--orderings $(BUILD)/random-orderings.txt > $(BUILD)/check-$$target.txt || exit; \
		echo "$$target: the checker passes every method under every ordering"; \
	done
	@$(MAKE) check ONLY=test_corpus CORPUS_FOLDER=corpus/real

bench-fitness: $(PROGRAM) $(BUILD)/bench/fitness $(BUILD)/bench/enlarge \
		corpus/real/linux-x64/duktape.lir
	@scripts/need-packages.sh time sqlite3
	@bench/fitness.sh $(BUILD) corpus/real/linux-x64/duktape.lir '$(RELEASED)' \
		'$(DOTNET_CORPUS)/linux-x64'

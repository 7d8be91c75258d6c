# `make corpus-dotnet` lifts framework libraries as the dotnet on PATH compiles them, and the
# listings in the folder DOTNET_LISTINGS. `make check-dotnet` checks their allocations, and
# `make bench-dotnet` runs a night over them. DOTNET_BUDGET cuts its searches short.

DOTNET_ASSEMBLIES ?= System.Text.Json System.Text.RegularExpressions System.Runtime.Numerics \
	System.Private.Xml
DOTNET_CORPUS ?= corpus/dotnet

.PHONY: corpus-dotnet check-dotnet bench-dotnet
corpus-dotnet: $(PROGRAM)
	@scripts/dotnet-corpus.sh $(PROGRAM) '$(DOTNET_CORPUS)' '$(DOTNET_LISTINGS)' \
		$(DOTNET_ASSEMBLIES)

# These two use the corpora that are there, unless there are none or new listings are named.
DOTNET_INPUT := $(if $(DOTNET_LISTINGS)$(if $(wildcard $(DOTNET_CORPUS)/*/*.lir),,none), \
	corpus-dotnet,$(PROGRAM))

check-dotnet: $(DOTNET_INPUT)
	@scripts/random-orderings.sh 50 > $(BUILD)/dotnet-orderings.txt
	@for corpus in '$(DOTNET_CORPUS)'/*/; do \
		$(PROGRAM) score "$$corpus" --check --published \
			--orderings $(BUILD)/dotnet-orderings.txt || exit; \
	done

bench-dotnet: $(DOTNET_INPUT)
	@scripts/need-packages.sh time
	@bench/dotnet.sh $(PROGRAM) '$(DOTNET_CORPUS)' out/dotnet $(DOTNET_BUDGET)

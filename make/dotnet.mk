# `make corpus-dotnet` lifts framework libraries as the dotnet on PATH compiles them. `make
# check-dotnet` checks their allocations, and `make bench-dotnet` measures them.

DOTNET_ASSEMBLIES ?= System.Text.Json System.Text.RegularExpressions System.Runtime.Numerics \
	System.Private.Xml
DOTNET_BUDGET ?= 1000
DOTNET_CORPUS := corpus/dotnet/libraries

.PHONY: corpus-dotnet check-dotnet bench-dotnet
corpus-dotnet: $(PROGRAM)
	@DOTNET_ReadyToRun=0 $(PROGRAM) record $(DOTNET_ASSEMBLIES) -o $(DOTNET_CORPUS).lir \
		--listing $(DOTNET_CORPUS).asm

check-dotnet: corpus-dotnet
	@scripts/random-orderings.sh 50 > $(BUILD)/dotnet-orderings.txt
	@$(PROGRAM) score $(DOTNET_CORPUS).lir --check --published \
		--orderings $(BUILD)/dotnet-orderings.txt

bench-dotnet: corpus-dotnet
	@scripts/need-packages.sh time
	@bench/dotnet.sh $(PROGRAM) $(DOTNET_CORPUS).asm $(DOTNET_BUDGET)

# `make corpus-dotnet` lifts framework libraries as the dotnet on PATH compiles them (docs/dotnet.md).

DOTNET_ASSEMBLIES ?= System.Text.Json System.Text.RegularExpressions System.Runtime.Numerics \
	System.Private.Xml
DOTNET_CORPUS := corpus/dotnet

.PHONY: corpus-dotnet
corpus-dotnet: $(PROGRAM)
	scripts/dotnet/list-methods.sh $(DOTNET_CORPUS)/libraries.asm $(DOTNET_ASSEMBLIES)
	$(PROGRAM) import $(DOTNET_CORPUS)/libraries.asm -o $(DOTNET_CORPUS)/libraries.lir

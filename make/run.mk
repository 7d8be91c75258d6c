# `make run` tunes, explains and reports. CONFIG names another config, and CORPUS a .lir file or
# folder in place of the config's, such as corpus/real/linux-x64 after `make corpus-subset`. BUDGET
# overrides the config's, OUT is where the results go, and VERBOSE=1 prints each step's detail.

CONFIG := configs/linux-x64.yaml
CORPUS :=
BUDGET :=
OUT := out

.PHONY: run
run: $(PROGRAM)
	@scripts/run.sh $(PROGRAM) '$(OUT)' '$(CONFIG)' $(if $(CORPUS),--corpus '$(CORPUS)') \
		$(if $(BUDGET),--budget $(BUDGET))

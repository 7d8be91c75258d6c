# The report's style sheet, its script and the manual's page on shipping are built into the program:
# NAME.EXTENSION becomes the string asset_NAME_EXTENSION.

REPORT_ASSETS := reports/assets/report.css reports/assets/report.js docs/shipping.md
EXTRA_OBJECTS += $(REPORT_ASSETS:%=$(BUILD)/%.o)

$(REPORT_ASSETS:%=$(BUILD)/%.o): $(BUILD)/%.o: %
	@echo "  CC  $<"
	@mkdir -p $(@D)
	@{ echo 'const char asset_$(subst .,_,$(<F))[] = {'; \
		od -An -v -to1 $< | sed "s/ \([0-7]*\)/'\\\\\1',/g"; \
		echo '0};'; } | $(CC) $(CFLAGS) -x c -c -o $@ -

$(BUILD)/bench/report: $(call objects_of,bench/report.c tests/support/sample_results.c) $(LIBRARY)
	@$(LINK)

.PHONY: bench-report
bench-report: $(BUILD)/bench/report
	@$< out/bench-report

# Grades a small class made of example programs.
DEMO_CLASS := $(addprefix testcases/programs/, \
	right/tile-by-tile.c right/close-merge-close.c \
	wrong/merged-tile-slides-on.c wrong/stops-at-target.c wrong/misspelt-prompt.c \
	wrong/reads-past-row.c wrong/leaks-rows.c wrong/missing-semicolon.c)

.PHONY: demo
demo: run-packages
	@$(MAKE) --no-print-directory -j$(JOBS) all
	@rm -rf $(BUILD)/demo
	$(BUILD)/cgrade grade $(DEMO_CLASS) --out $(BUILD)/demo
	@echo
	@echo "Open $(BUILD)/demo/report.html in a browser. To see what one student sees:"
	@echo "  $(BUILD)/cgrade check testcases/programs/wrong/merged-tile-slides-on.c"

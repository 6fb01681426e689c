# `make fuzz` runs libFuzzer on our own parsers. It is not part of CI.
FUZZ_SECONDS ?= 300
FUZZ_BUILD := $(BUILD)/fuzz

$(BUILD)/parsers: $(BUILD)/obj/harness/tests/fuzz/parsers.o \
		$(BUILD)/obj/harness/tests/support/parsers.o $(LIBRARIES)
	@$(CC) $(CFLAGS) -fsanitize=fuzzer -o $@ $^ $(LIBS)

.PHONY: fuzz
fuzz: fuzz-packages
	@$(MAKE) --no-print-directory -j$(JOBS) CC=clang BUILD=$(FUZZ_BUILD) $(FUZZ_BUILD)/parsers \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
	@mkdir -p $(FUZZ_BUILD)/corpus
	@{ printf o; cat $(FUZZ_BUILD)/obj/plain/run/runner/sanitizer_hooks.o; } >$(FUZZ_BUILD)/corpus/object
	@{ printf r; cat harness/tests/fixtures/records/failed.json; } >$(FUZZ_BUILD)/corpus/record
	$(FUZZ_BUILD)/parsers -max_total_time=$(FUZZ_SECONDS) -max_len=8192 -timeout=10 \
		-artifact_prefix=harness/tests/fixtures/fuzz/ $(FUZZ_BUILD)/corpus harness/tests/fixtures/fuzz

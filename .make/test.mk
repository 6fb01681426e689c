# Every test prints TAP, and prove runs them side by side. TESTS=... picks some.
UNIT_SOURCES := $(wildcard harness/tests/unit/test_*.c reference/tests/test_*.c)
UNIT_TESTS := $(UNIT_SOURCES:%.c=$(BUILD)/tests/%)
E2E_TESTS := $(wildcard harness/tests/e2e/*.sh reference/tests/*.sh)
SLOW_TESTS := $(wildcard harness/tests/slow/*.sh)
TEST_SUPPORT := $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard harness/tests/support/*.c))
JOBS := $(shell nproc 2>/dev/null || echo 2)
PROVE = BUILD=$(abspath $(BUILD)) prove --exec '' --timer -j$(JOBS)

$(BUILD)/tests/%: $(BUILD)/obj/%.o $(TEST_SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell pkg-config --libs check) -Wl,--as-needed $(LIBS)

.PHONY: test test-unit test-slow unit-programs
unit-programs: $(UNIT_TESTS)

test: test-packages
	@$(MAKE) --no-print-directory -j$(JOBS) all unit-programs
	@$(PROVE) $(or $(TESTS),$(E2E_TESTS) $(UNIT_TESTS))

test-unit: unit-programs
	@$(PROVE) $(or $(TESTS),$(UNIT_TESTS))

test-slow: slow-packages
	@$(MAKE) --no-print-directory -j$(JOBS) all
	@$(PROVE) $(or $(TESTS),$(SLOW_TESTS))

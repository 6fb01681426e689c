# Every test prints TAP, and prove runs them side by side. TESTS=... picks some.
UNIT_SOURCES := $(wildcard harness/tests/unit/test_*.c reference/tests/test_*.c)
UNIT_TESTS := $(UNIT_SOURCES:%.c=$(BUILD)/tests/%)
E2E_TESTS := $(wildcard harness/tests/e2e/*.sh reference/tests/*.sh)
THOROUGH_TESTS := $(wildcard harness/tests/thorough/*.sh)
SLOW_TESTS := $(wildcard harness/tests/slow/*.sh)
TEST_SUPPORT := $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard harness/tests/support/*.c))
JOBS := $(shell nproc 2>/dev/null || echo 2)
ONLY_MATCHES := $(abspath $(BUILD))/only-matches

# $(call prove,TESTS). ONLY=word picks end-to-end tests by name, and must pick at least one.
define prove
@rm -f $(ONLY_MATCHES)
@BUILD=$(abspath $(BUILD)) ONLY_MATCHES=$(ONLY_MATCHES) prove --exec '' --timer -j$(JOBS) \
	$(or $(TESTS),$(if $(ONLY),$(or $(filter %.sh,$(1)),$(1)),$(1)))
@[ -z "$(ONLY)" ] || [ -s $(ONLY_MATCHES) ] || { echo "No test has '$(ONLY)' in its name." >&2; exit 1; }
endef

$(BUILD)/tests/%: $(BUILD)/obj/%.o $(TEST_SUPPORT) $(LIBRARIES)
	@mkdir -p $(@D)
	@$(LINK) $(shell pkg-config --libs check)

# Lets the tests report on records that no real run would give.
$(BUILD)/tests/render: $(BUILD)/obj/harness/tests/tools/render.o $(LIBRARIES)
	@mkdir -p $(@D)
	@$(LINK)

.PHONY: test test-unit test-thorough test-slow test-all test-fresh test-system unit-programs
unit-programs: $(UNIT_TESTS) $(BUILD)/tests/render $(BUILD)/write-cases

test: test-packages
	@$(MAKE) --no-print-directory -j$(JOBS) all unit-programs
	$(call prove,$(E2E_TESTS) $(UNIT_TESTS))

test-unit: unit-programs
	$(call prove,$(UNIT_TESTS))

test-thorough: test-packages
	@$(MAKE) --no-print-directory -j$(JOBS) all unit-programs
	$(call prove,$(THOROUGH_TESTS))

test-slow: slow-packages
	@$(MAKE) --no-print-directory -j$(JOBS) all $(BUILD)/tests/render
	$(call prove,$(SLOW_TESTS))

# The slow ones start first, so that no core idles at the end.
test-all: slow-packages
	@$(MAKE) --no-print-directory -j$(JOBS) all unit-programs
	$(call prove,$(SLOW_TESTS) $(THOROUGH_TESTS) $(E2E_TESTS) $(UNIT_TESTS))

# As root, with the network: they make new Debian systems.
test-fresh:
	@sh .make/packages.sh install test root
	$(call prove,harness/tests/system/fresh.sh)

test-system: deb
	@sh .make/packages.sh install test root system
	$(call prove,$(filter-out %/fresh.sh,$(wildcard harness/tests/system/*.sh)))

# The runner is linked into students' programs on other machines, so it is built plainly whatever
# CFLAGS says. With no debug info, no stack frame of its own can pass for the student's.
RUNNER_FLAGS := -O2 -fPIE -fno-stack-protector -U_FORTIFY_SOURCE -fno-omit-frame-pointer
RUNNER_OBJECTS := $(patsubst harness/run/%.c,$(BUILD)/obj/%.o,$(wildcard harness/run/runner/*.c))

$(BUILD)/obj/runner/%.o: harness/run/runner/%.c | build-packages
	@echo "  CC   $<"
	@mkdir -p $(@D)
	@$(COMPILE) $(RUNNER_FLAGS) -c -o $@ $<

$(BUILD)/runner.o: $(RUNNER_OBJECTS)
	@$(LD) -r -o $@ $^

$(eval $(call embed,runner_object,$(BUILD),$(BUILD)/runner.o))
$(eval $(call embed,specimens,harness/run/specimens,$(wildcard harness/run/specimens/*.c)))

$(eval $(call embed,page_files,harness/report/page,$(wildcard harness/report/page/*.css harness/report/page/*.js)))

# Lets the tests report on records that no real run would give.
unit-programs test-slow: $(BUILD)/tests/render
$(BUILD)/tests/render: $(BUILD)/obj/harness/tests/tools/render.o $(LIBRARY)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -Wl,--as-needed $(LIBS)

$(eval $(call embed,exercise_settings,testcases,$(wildcard testcases/assignment.ini)))
$(eval $(call embed,kit_model_answer,reference,reference/2048.c))
$(eval $(call embed,kit_examples,testcases/programs,\
	$(wildcard testcases/programs/right/*.c testcases/programs/wrong/*.c)))
$(eval $(call embed,kit_starter,student_template,\
	$(wildcard student_template/2048.c student_template/README.md)))

# This object is linked into students' programs, so CC and CFLAGS, which may ask for sanitizers,
# coverage or link-time optimisation, have no say in it.
FUNCTION_SUITE := $(BUILD)/obj/reference/function_suite/suite.o
$(FUNCTION_SUITE): reference/function_suite/suite.c | build-packages
	@echo "  CC   $<"
	@mkdir -p $(@D)
	@gcc $(LANGUAGE) $(WARNINGS) -MMD -MP -O1 -g0 -fPIC -U_FORTIFY_SOURCE -c -o $@ $<
$(eval $(call embed,function_suite_object,$(BUILD)/obj/reference/function_suite,$(FUNCTION_SUITE)))

$(BUILD)/write-cases: $(BUILD)/obj/reference/tools/write_cases.o $(BUILD)/libcgrade.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -Wl,--as-needed $(LIBS)

.PHONY: testcases
testcases: $(BUILD)/write-cases
	@rm -f testcases/cases/*.in testcases/cases/*.out
	$(BUILD)/write-cases testcases/cases

unit-programs: $(BUILD)/write-cases

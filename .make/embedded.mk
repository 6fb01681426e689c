# Every file that cgrade carries inside itself, so that it works with the checkout gone.

# $(call embed,TARGET,SYMBOL,FOLDER,FILES) adds `const struct embedded_file SYMBOL[]` to TARGET.
# It holds FILES, named by their paths below FOLDER.
embed = $(eval $(call embedding,$(1),$(2),$(3),$(4)))
define embedding
$(1): $(BUILD)/embedded/$(2).o
$(BUILD)/embedded/$(2).c: .make/embed.sh $(4) $(sort $(dir $(filter-out $(BUILD)/%,$(4))))
	@mkdir -p $$(@D)
	@sh .make/embed.sh $(2) $(3) $(sort $(4)) >$$@
endef
for_students = $(call embed,$(STUDENT_LIBRARY),$(1),$(2),$(3))
for_instructors = $(call embed,$(INSTRUCTOR_LIBRARY),$(1),$(2),$(3))
files_below = $(shell find $(1) -type f ! -name '*~' ! -name '.*.sw?')

FUNCTION_TESTS := $(BUILD)/obj/reference/function_tests/tests.o
# By name, so that what someone leaves in student_template/ while working there stays out.
TEMPLATE_FILES := $(addprefix student_template/,Makefile TESTING.md .gitattributes .gitignore \
	.gitlab-ci.yml .github/workflows/test.yml .devcontainer/devcontainer.json \
	.vscode/extensions.json .vscode/launch.json .vscode/tasks.json \
	$(addprefix grader/,Containerfile basic-test.sh basic-verdict.sh common.sh compile.sh \
		container.sh debug.sh debug-start.inc doctor.sh find-cgrade.sh full.sh install-tools.sh \
		setup.sh steps.sh test.sh))

$(call for_students,runner_object,$(BUILD),$(BUILD)/runner.o)
$(if $(wildcard harness/run/tracer/*.c),$(call for_students,tracer_object,$(BUILD),$(BUILD)/tracer.o))
$(if $(wildcard harness/compile/frameworks/*.c),$(call for_students,frameworks_object,$(BUILD),$(BUILD)/frameworks.o))
$(call for_students,hook_macros,harness/inspect,harness/inspect/hook_macros.inc)
$(call for_students,steps_page_files,harness/report,$(wildcard harness/report/steps/*.css harness/report/steps/*.js) \
	$(addprefix harness/report/page/,base.css student.css elements.js finding.js source.js))
$(call for_students,specimens,harness/run/specimens,$(wildcard harness/run/specimens/*.c))
$(call for_students,exercise_settings,testcases,testcases/assignment.ini)
$(call for_students,function_tests_object,$(patsubst %/,%,$(dir $(FUNCTION_TESTS))),$(FUNCTION_TESTS))

$(call for_instructors,kit_model_answer,reference,reference/2048.c)
$(call for_instructors,kit_examples,testcases/programs,$(wildcard testcases/programs/*/*.c))
$(call for_instructors,kit_starter,student_template,student_template/2048.c student_template/README.md)
$(call for_instructors,blank_assignment,harness/assignment/blank,$(call files_below,harness/assignment/blank))
$(call for_instructors,example_assignments,docs,$(call files_below,$(wildcard docs/example*)))
$(call for_instructors,page_files,harness/report/page,$(wildcard $(addprefix harness/report/page/,*.css *.js marking/*.css marking/*.js)))
$(call for_instructors,term_page_files,harness/report,$(wildcard harness/report/term/*) \
	$(addprefix harness/report/page/,base.css table.css elements.js))
$(call for_instructors,template_files,student_template,$(TEMPLATE_FILES))
$(call for_instructors,host_files,harness/package/hosts,$(wildcard harness/package/hosts/*.*))

# These objects are linked into students' programs, so they are built plainly whatever
# CFLAGS says. With no debug info, no stack frame of theirs can pass for the student's.
RUNNER_FLAGS := -O2 -fPIE -fno-stack-protector -U_FORTIFY_SOURCE -fno-omit-frame-pointer
plain_objects = $(patsubst harness/%.c,$(BUILD)/obj/plain/%.o,$(wildcard harness/$(1)/*.c))

$(BUILD)/obj/plain/%.o: harness/%.c | build-packages
	@echo "  CC   $<"
	@mkdir -p $(@D)
	@$(COMPILE) $(RUNNER_FLAGS) -c -o $@ $<

$(BUILD)/runner.o: $(call plain_objects,run/runner)
$(BUILD)/tracer.o: $(call plain_objects,run/tracer)
$(BUILD)/frameworks.o: $(call plain_objects,compile/frameworks)
$(BUILD)/runner.o $(BUILD)/tracer.o $(BUILD)/frameworks.o:
	@$(LD) -r -o $@ $^

# This too is linked into students' programs, so CC and CFLAGS, which may ask for sanitizers,
# coverage or link-time optimisation, have no say in it.
PLAIN_CC := gcc
$(FUNCTION_TESTS): reference/function_tests/tests.c | build-packages
	@echo "  CC   $<"
	@mkdir -p $(@D)
	@$(PLAIN_CC) $(LANGUAGE) $(WARNINGS) -MMD -MP -O1 -g0 -fPIC -U_FORTIFY_SOURCE -c -o $@ $<

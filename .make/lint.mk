# Example programs and fixtures are written as students write, so they are exempt.
STUDENT_CODE := reference/2048.c harness/tests/fixtures/% harness/run/specimens/%
OWN_C := $(filter-out $(STUDENT_CODE),$(shell find harness reference -name '*.[ch]'))
OWN_SHELL := .ci/run harness/cli/completion.bash \
	$(shell find .make harness reference student_template -name '*.sh' 2>/dev/null)
each_c_file = printf '%s\n' $(filter %.c,$(OWN_C)) | xargs -P $(JOBS)

.PHONY: lint lint-includes lint-rings lint-current-clang format
lint: lint-packages lint-includes lint-rings
	@echo clang-format
	@clang-format --dry-run --Werror $(OWN_C)
	@echo shellcheck
	@shellcheck --external-sources $(OWN_SHELL)
	@echo clang-tidy
	@$(each_c_file) -I FILE clang-tidy --quiet FILE -- $(LANGUAGE) -fno-caret-diagnostics \
		$(if $(FULL),-Xclang -analyzer-config -Xclang max-nodes=225000)

lint-includes:
	@sh .make/includes.sh cli reference $(INSTRUCTOR_LAYERS) $(STUDENT_LAYERS)

LINKED_OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(STUDENT_SOURCES) $(INSTRUCTOR_SOURCES))
lint-rings: $(LINKED_OBJECTS)
	@sh .make/rings.sh $^

# With its default configuration it would read conda-forge's headers, and not this system's.
lint-current-clang: conda-tools | build-packages
	@echo "the warnings of a current clang"
	@$(each_c_file) -n 16 $(CONDA_TOOLS)/clang-current/bin/clang --no-default-config --sysroot=/ \
		$(LANGUAGE) $(WARNINGS) -Werror -fsyntax-only

format:
	@clang-format -i $(OWN_C)

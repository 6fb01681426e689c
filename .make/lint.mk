# Example programs and fixtures are written as students write, so they are exempt.
STUDENT_CODE := reference/2048.c harness/tests/fixtures/% harness/run/specimens/% \
	harness/assignment/starts/%
OWN_C := $(filter-out $(STUDENT_CODE),$(shell find harness reference -name '*.[ch]'))
OWN_SHELL := .ci/run $(shell find .make harness reference student_template -name '*.sh' 2>/dev/null)

.PHONY: lint lint-includes format
lint: lint-packages lint-includes
	clang-format --dry-run --Werror $(OWN_C)
	shellcheck --external-sources $(OWN_SHELL)
	@echo clang-tidy
	@printf '%s\n' $(filter %.c,$(OWN_C)) | \
		xargs -P $(JOBS) -I FILE clang-tidy --quiet FILE -- $(LANGUAGE) -fno-caret-diagnostics \
		$(if $(FULL),-Xclang -analyzer-config -Xclang max-nodes=225000)

lint-includes:
	@sh .make/includes.sh cli reference $(INSTRUCTOR_LAYERS) $(STUDENT_LAYERS)

format:
	@clang-format -i $(OWN_C)

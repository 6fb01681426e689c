# TESTING.md explains these targets. Nothing here needs GNU make.
CASE =
INPUT =
VERBOSE =
ARGS =
WHICH = $${CASE:+--case "$$CASE"} $${INPUT:+--input "$$INPUT"}
HOW = $$([ "$${VERBOSE:-0}" = 0 ] || echo --verbose) $(ARGS)

test:
	@sh grader/test.sh $(WHICH) $(HOW)

hint:
	@sh grader/test.sh --hint $(HOW)

steps:
	@sh grader/steps.sh $(WHICH) $(HOW)

debug:
	@sh grader/debug.sh $(WHICH) $(HOW)

basic-test:
	@sh grader/basic-test.sh $(WHICH) $(HOW)

program:
	@sh grader/compile.sh .

setup:
	@sh grader/setup.sh

doctor:
	@sh grader/doctor.sh

clean:
	find . -maxdepth 1 \( -name program -o -name unit-tests \) -type f -perm -u+x -delete
	rm -rf program.dSYM unit-tests.dSYM .cgrade steps.html

.PHONY: test hint steps debug basic-test program setup doctor clean

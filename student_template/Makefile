# TESTING.md explains these targets. Nothing here needs GNU make.
PART =
CASE =
INPUT =
VERBOSE =
ARGS =
ONE_PART = $${PART:+--part "$$PART"}
WHICH = $(ONE_PART) $${CASE:+--case "$$CASE"} $${INPUT:+--input "$$INPUT"}
HOW = $$([ "$${VERBOSE:-0}" = 0 ] || echo --verbose) $(ARGS)

test:
	@sh grader/test.sh $(WHICH) $(HOW)

hint:
	@sh grader/test.sh --hint $(ONE_PART) $(HOW)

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
	find . -maxdepth 2 \( -name program -o -name unit-tests \) -type f -perm -u+x -delete
	rm -rf program.dSYM unit-tests.dSYM */program.dSYM */unit-tests.dSYM .cgrade steps.html

.PHONY: test hint steps debug basic-test program setup doctor clean

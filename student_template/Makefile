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
	rm -rf program program.dSYM unit-tests unit-tests.dSYM report.xml .cgrade

.PHONY: test hint debug basic-test program setup doctor clean

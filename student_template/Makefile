# TESTING.md explains these targets. Nothing here needs GNU make.
CASE =
INPUT =
VERBOSE =
ARGS =

test:
	@sh grader/test.sh $${CASE:+--case "$$CASE"} $${INPUT:+--input "$$INPUT"} $$([ "$${VERBOSE:-0}" = 0 ] || echo --verbose) $(ARGS)

hint:
	@sh grader/test.sh --hint $$([ "$${VERBOSE:-0}" = 0 ] || echo --verbose) $(ARGS)

basic-test:
	@sh grader/basic-test.sh

program:
	@sh grader/compile.sh .

setup:
	@sh grader/install-tools.sh

doctor:
	@sh grader/doctor.sh

clean:
	rm -rf program program.dSYM unit-tests unit-tests.dSYM report.xml

.PHONY: test hint basic-test program setup doctor clean

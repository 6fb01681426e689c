# TESTING.md explains these targets. Nothing here needs GNU make.
CASE =
INPUT =
ARGS =

test:
	@sh grader/test.sh $${CASE:+--case "$$CASE"} $${INPUT:+--input "$$INPUT"} $(ARGS)

basic-test:
	@sh grader/basic-test.sh

program:
	@sh grader/compile.sh program

setup:
	@sh grader/install-tools.sh

doctor:
	@sh grader/doctor.sh

clean:
	rm -rf program program.dSYM report.xml

.PHONY: test basic-test program setup doctor clean

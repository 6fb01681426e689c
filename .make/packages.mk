# Plain `make` only names what is missing; the targets for a newcomer install it.
.PHONY: build-packages run-packages test-packages slow-packages lint-packages bench-packages \
	fuzz-packages

# Under -j, as in `make -j all test`, the check must wait for the goals that install.
goals = $(filter $(1),$(MAKECMDGOALS))
build-packages: | $(if $(call goals,demo),run-packages) $(if $(call goals,test),test-packages) \
	$(if $(call goals,test-slow),slow-packages) $(if $(call goals,lint),lint-packages)
	@sh .make/packages.sh check build
run-packages:
	@sh .make/packages.sh install build run
test-packages:
	@sh .make/packages.sh install build run test
slow-packages:
	@sh .make/packages.sh install build run test slow
lint-packages:
	@sh .make/packages.sh install build lint
bench-packages:
	@sh .make/packages.sh install build run bench
fuzz-packages:
	@sh .make/packages.sh install build fuzz

# These start a make of their own, which must not build beside this one.
demo test test-slow: | $(call goals,all)

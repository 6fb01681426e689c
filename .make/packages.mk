# Plain `make` only names what is missing; the targets for a newcomer install it.
.PHONY: build-packages run-packages test-packages slow-packages lint-packages bench-packages \
	fuzz-packages deb-packages ci-packages conda-tools

# Under -j, as in `make -j all test`, the check must wait for the goals that install.
goals = $(filter $(1),$(MAKECMDGOALS))
build-packages: | $(if $(call goals,demo cross),run-packages) $(if $(call goals,test test-thorough),test-packages) \
	$(if $(call goals,test-slow test-all),slow-packages) $(if $(call goals,lint),lint-packages)
	@sh .make/packages.sh check build
run-packages:
	@sh .make/packages.sh install build run
test-packages:
	@sh .make/packages.sh install build run test
slow-packages:
	@sh .make/packages.sh install build run test slow deb
	-@$(MAKE) --no-print-directory cross-tools
lint-packages:
	@sh .make/packages.sh install build lint
bench-packages:
	@sh .make/packages.sh install build run bench
fuzz-packages:
	@sh .make/packages.sh install build fuzz
deb-packages:
	@sh .make/packages.sh install build deb
ci-packages:
	@sh .make/packages.sh install build run test slow lint deb root
	@$(MAKE) --no-print-directory cross-tools

# Newer and older compilers, and actionlint. The tests that need them skip where they are absent.
export CONDA_TOOLS ?= $(abspath $(BUILD))/tools
conda-tools:
	@sh .make/conda-tools.sh $(CONDA_TOOLS)

# These start a make of their own, which must not build beside this one.
demo cross test test-thorough test-slow test-all: | $(call goals,all)

# Plain `make` only names what is missing; the targets for a newcomer install it.
.PHONY: build-packages run-packages test-packages slow-packages lint-packages
build-packages:
	@sh .make/packages.sh check build
run-packages:
	@sh .make/packages.sh install build run
test-packages:
	@sh .make/packages.sh install build run test
slow-packages:
	@sh .make/packages.sh install build run test slow
lint-packages:
	@sh .make/packages.sh install build lint

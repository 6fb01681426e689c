# `make bench` measures the figures of docs/performance.md. It is not a test.
.PHONY: bench
bench: bench-packages
	@$(MAKE) --no-print-directory -j$(JOBS) all
	@BUILD=$(abspath $(BUILD)) bash harness/tests/bench/bench.sh

# The same for docs/feedback-quality.md.
.PHONY: bench-feedback
bench-feedback: bench-packages
	@$(MAKE) --no-print-directory -j$(JOBS) all
	@BUILD=$(abspath $(BUILD)) bash harness/tests/bench/feedback.sh "$(PROGRAMS)"

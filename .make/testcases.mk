# `make testcases` rewrites the files of the checkout that are made from reference/.
$(BUILD)/write-cases: $(BUILD)/obj/reference/tools/write_cases.o $(LIBRARIES)
	@$(LINK)

# student_template/ has the samples and settings too, so that it works in place where nothing can be built.
.PHONY: testcases
testcases: $(BUILD)/write-cases $(BUILD)/cgrade
	@rm -f testcases/cases/*.in testcases/cases/*.out
	$(BUILD)/write-cases testcases/cases
	@rm -rf $(BUILD)/template
	@$(BUILD)/cgrade package student --out $(BUILD)/template >/dev/null
	@rm -rf student_template/samples
	cp -r $(BUILD)/template/samples student_template/
	cp $(BUILD)/template/grader/settings.sh student_template/grader/

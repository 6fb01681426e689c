# What `cgrade package` writes is carried inside build/cgrade.

# By name, so that what someone leaves in student_template/ while working there stays out.
TEMPLATE_FILES := $(addprefix student_template/,Makefile TESTING.md .gitattributes .gitignore \
	.gitlab-ci.yml .github/workflows/test.yml .devcontainer/devcontainer.json \
	$(addprefix grader/,basic-test.sh compile.sh doctor.sh find-cgrade.sh install-tools.sh \
		same-tokens.awk test.sh))
$(eval $(call embed,template_files,student_template,$(TEMPLATE_FILES)))
$(eval $(call embed,host_files,harness/package/hosts,$(wildcard harness/package/hosts/*.*)))

# The students' build is linked from the library, so unlike other embedded files it is not in it.
$(BUILD)/cgrade: $(BUILD)/embedded/student_build.o
$(BUILD)/embedded/student_build.c: $(BUILD)/obj/harness/cli/main_student.o $(BUILD)/libcgrade.a \
		.make/student-build.sh .make/embed.sh
	@echo "  LINK $(BUILD)/student/cgrade"
	@CC='$(CC)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)' LIBS='$(CHECK_LIBS)' \
		sh .make/student-build.sh $(BUILD)/student $(filter %.o %.a,$^)
	@sh .make/embed.sh student_build $(BUILD)/student $$(find $(BUILD)/student -type f | sort) >$@

# student_template/ has the samples too, so that it works in place where nothing can be built.
.PHONY: template-samples
testcases: template-samples
template-samples: $(BUILD)/cgrade
	@rm -rf $(BUILD)/template
	@$(BUILD)/cgrade package student --out $(BUILD)/template >/dev/null
	@rm -rf student_template/samples
	cp -r $(BUILD)/template/samples student_template/

$(eval $(call embed,exercise_settings,testcases,$(wildcard testcases/assignment.ini)))
$(eval $(call embed,kit_model_answer,reference,reference/2048.c))
$(eval $(call embed,kit_examples,testcases/programs,\
	$(wildcard testcases/programs/right/*.c testcases/programs/wrong/*.c)))
$(eval $(call embed,kit_starter,student_template,\
	$(wildcard student_template/2048.c student_template/README.md)))

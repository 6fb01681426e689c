$(eval $(call embed,blank_assignment,harness/assignment/blank,\
	harness/assignment/blank/assignment.ini $(wildcard harness/assignment/blank/cases/*)))

$(eval $(call embed,page_files,harness/report/page,$(wildcard harness/report/page/*.css harness/report/page/*.js)))

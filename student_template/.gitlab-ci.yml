test:
  image: debian:12
  timeout: 10 minutes
  script:
    - sh grader/install-tools.sh
    - make test ARGS='--format junit --output report.xml'
  artifacts:
    when: always
    reports:
      junit: report.xml

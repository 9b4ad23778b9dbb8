# The scenarios that do not apply to a server that is not the suite's own fixture.
server:
  # These call a tool that only the fixture has, such as test_image_content.
  - tools-call-image
  - tools-call-audio
  - tools-call-embedded-resource
  - tools-call-mixed-content
  - tools-call-with-logging
  - tools-call-with-progress
  - tools-call-sampling
  - tools-call-elicitation
  - elicitation-sep1034-defaults
  - elicitation-sep1330-enums
  - json-schema-2020-12
  - server-sse-polling
  # These read the fixture's test:// resources.
  - resources-read-text
  - resources-read-binary
  - resources-templates-read
  # These need optional capabilities that Thumbwright does not declare.
  - logging-set-level
  - completion-complete
  - resources-subscribe
  - resources-unsubscribe
  - prompts-list
  - prompts-get-simple
  - prompts-get-with-args
  - prompts-get-embedded-resource
  - prompts-get-with-image

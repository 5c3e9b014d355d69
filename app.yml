# The manifest of the GitHub App. The server's set-up page fills in the URLs and sends it to GitHub.
# To create the App by hand, give it these permissions and events.
name: Stategraph
description: Plans Terraform and OpenTofu changes on pull requests, and applies them on merge.
public: false

default_permissions:
  checks: write # the check on each commit
  contents: write # fetching, push events, and the branches of the pull requests that it opens
  issues: read # GitHub sends no issue_comment event without it, even for pull requests
  metadata: read # who has write access
  pull_requests: write # the comment on each pull request

default_events:
  - check_run
  - check_suite
  - issue_comment
  - pull_request
  - push

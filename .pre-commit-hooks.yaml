# Both read the whole repository at each commit, since a base, a template or a deletion can change what crosses.
- id: hedgerow-audit
  name: hedgerow audit
  description: Finds what crosses namespaces without consent.
  entry: hedgerow audit .
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
- id: hedgerow-diff
  name: hedgerow diff
  description: Stops a commit that grants or withdraws something across namespaces, and says what.
  entry: hedgerow diff . --offline --base-revision HEAD
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0

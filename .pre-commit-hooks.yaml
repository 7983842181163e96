# Not `language: rust`: pre-commit would run `cargo install --path .`, which a workspace root refuses.
- id: fanout-check
  name: fanout check
  description: Finds what CI would reject or waste in a matrix or a GitHub workflow. Builds Fanout when the hook is installed.
  language: python
  entry: fanout check
  files: (^|/)ci/matrix\.ya?ml$|^\.github/workflows/[^/]+\.ya?ml$
  require_serial: true

- id: fanout-check-installed
  name: fanout check
  description: The same check, with the fanout command that is on PATH.
  language: system
  entry: fanout check
  files: (^|/)ci/matrix\.ya?ml$|^\.github/workflows/[^/]+\.ya?ml$
  require_serial: true

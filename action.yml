name: Fanout review
description: Says what a change will run in CI and what it leaves untested, in the job's summary and as annotations

inputs:
  base:
    description: The revision that the change is compared with, such as origin/main. By default, the pull request's base
    default: ""
  command:
    description: The path of a `fanout` that is already installed. By default, this revision's is compiled
    default: ""

runs:
  using: composite
  steps:
    - name: Build Fanout
      if: inputs.command == ''
      shell: bash
      # From the action's own folder, so that the reviewed repository's Cargo settings do not apply.
      working-directory: ${{ github.action_path }}
      run: cargo install --locked --path cli --root "$RUNNER_TEMP/fanout"
    - name: Review the change
      shell: bash
      env:
        FANOUT: ${{ inputs.command || format('{0}/fanout/bin/fanout', runner.temp) }}
        BASE: ${{ inputs.base }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
      run: bash "$GITHUB_ACTION_PATH/scripts/review-action"

name: Fanout review
description: Says what a change will run in CI and what it leaves untested, in the job's summary and as annotations

inputs:
  base:
    description: The revision that the change is compared with, such as origin/main. By default, the pull request's base
    default: ""
  command:
    description: The path of a `fanout` that is already installed. By default, the binary of the release that the action's tag names; any other revision is compiled
    default: ""
  deny-warnings:
    description: Set to true to fail on a warning or a hole that the change introduces
    default: "false"

runs:
  using: composite
  steps:
    - name: Install Fanout
      if: inputs.command == ''
      shell: bash
      env:
        DESTINATION: ${{ runner.temp }}/fanout
        REF: ${{ github.action_ref }}
        RELEASES: ${{ github.server_url }}/${{ github.action_repository }}/releases/download
      run: bash "$GITHUB_ACTION_PATH/scripts/install-for-action"
    - name: Review the change
      shell: bash
      env:
        FANOUT: ${{ inputs.command || format('{0}/fanout/bin/fanout', runner.temp) }}
        BASE: ${{ inputs.base }}
        BASE_BRANCH: ${{ github.base_ref }}
        GH_TOKEN: ${{ github.token }}
        DENY_WARNINGS: ${{ inputs.deny-warnings }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
      run: bash "$GITHUB_ACTION_PATH/scripts/review-action"

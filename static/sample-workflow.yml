# Edit me, or pick another event: the jobs follow.
name: CI
on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review]
  push:
    branches: [main]
    tags: ['**']
  schedule:
    - cron: '17 3 * * *'

jobs:
  lint:
    runs-on: ubuntu-latest
    steps: [{run: make lint}]

  test:
    if: ${{ !github.event.pull_request.draft }}
    needs: lint
    strategy:
      matrix:
        os: [ubuntu-latest, windows-latest]
        python: ['3.12', '3.13']
        exclude:
          - {os: windows-latest, python: '3.12'}
        include:
          - os: ubuntu-latest
            python: '3.13'
            coverage: true
    runs-on: ${{ matrix.os }}
    steps: [{run: make test}]

  # A step chooses the examples. Give its output
  # under Values, such as ["cli", "server"].
  plan:
    runs-on: ubuntu-latest
    outputs:
      examples: ${{ steps.find.outputs.examples }}
    steps: [{id: find, run: make find-examples}]

  examples:
    needs: plan
    strategy:
      matrix:
        name: ${{ fromJSON(needs.plan.outputs.examples) }}
    runs-on: ubuntu-latest
    steps: [{run: make example}]

  # No pull request builds this: see Events.
  macos-wheel:
    if: github.event_name == 'push'
    needs: test
    runs-on: macos-latest
    steps: [{run: make wheel}]

  publish:
    if: github.ref_type == 'tag'
    needs: [test, macos-wheel]
    runs-on: ubuntu-latest
    environment: release
    steps: [{run: make publish}]

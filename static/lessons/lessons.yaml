# Each goal counts the jobs that match `ask` (a question as `fanout explain --ask` takes it), or
# all of them, against `jobs` or `at_least`; `entries` counts entries. With `only_sm`, a job counts
# if it builds for that architecture alone, and `also` lists further counts. Links store each `id`.
# Where `start` is a GitHub workflow, `ask` is a filter of its table, and only legs that run count.

- id: first-entry
  tab: First entry
  title: A first entry
  text: >
    A workflow is a list of entries, and an entry is a set of tags. Only `jobs` is required.

    Every other tag has a default or may be left out. The default for `project` is three projects,
    and CUB splits its build in four, so this short entry already starts six jobs.
  task: Build Thrust, and nothing else.
  start: |
    - {jobs: ['build']}
  goals:
    - {label: Thrust is built, ask: 'thrust, build', at_least: 1}
    - {label: One job in all, jobs: 1}
  hint: "Add a second tag after a comma: `project: 'thrust'`."
  solution: |
    - {jobs: ['build'], project: 'thrust'}
  moral: In an override, always name the project. Left out, it means three.

- id: lists
  tab: Lists
  title: Lists multiply
  text: >
    Any tag may take a list. CI makes one combination for each way to choose a value from every
    list, so two compilers and three toolkits are six builds.

    A compiler without a version, such as `gcc`, is the newest one that the matrix lists.
  task: With one entry, build Thrust with GCC and with Clang, each on `amd64` and on `arm64`.
  start: |
    - {jobs: ['build'], project: 'thrust',
       cxx: 'gcc', cpu: 'amd64'}
  goals:
    - {label: Clang builds on amd64, ask: 'thrust, clang, amd64', jobs: 1}
    - {label: GCC builds on arm64, ask: 'thrust, gcc, arm64', jobs: 1}
    - {label: Four jobs from one entry, jobs: 4, entries: 1}
  hint: "Put both values of a tag in brackets: `cxx: ['gcc', 'clang']`. Then do the same for `cpu`."
  solution: |
    - {jobs: ['build'], project: 'thrust',
       cxx: ['gcc', 'clang'], cpu: ['amd64', 'arm64']}
  moral: Each list multiplies all the others. That is how a few dozen entries become hundreds of jobs.

- id: standards
  tab: Standards
  title: Choosing a C++ standard
  text: >
    `std` takes a number, or one of `min`, `max`, `minmax` and `all`. A keyword chooses among the
    standards that the toolkit, the compilers and the project all support.

    A number is not checked. CI would start GCC 9 on C++20 below, and that job would fail.
  task: Build each of the two compilers at the newest standard that it supports.
  start: |
    - {jobs: ['build'], project: 'thrust', ctk: '12.X',
       cxx: ['gcc9', 'gcc14'], std: 20}
  goals:
    - {label: GCC 9 builds C++17, ask: 'gcc9, c++17', jobs: 1}
    - {label: GCC 14 builds C++20, ask: 'gcc14, c++20', jobs: 1}
    - {label: Two jobs in all, jobs: 2}
  hint: One keyword does it for both, because it is resolved for each combination.
  solution: |
    - {jobs: ['build'], project: 'thrust', ctk: '12.X',
       cxx: ['gcc9', 'gcc14'], std: 'max'}
  moral: Prefer a keyword to a number. Choose a job to see who ruled out which standard.

- id: producers
  tab: Producers
  title: Tests bring their build
  text: >
    A test needs a build, so CI adds one: the producer. It runs on a CPU runner, and the tests wait
    for it. Tests that need the same build share it.

    Thrust's `job_map` turns `test` into `test_cpu` and `test_gpu`. You may name either directly.
  task: Run only Thrust's GPU tests, on a T4 and on an H100, from a single build.
  start: |
    - {jobs: ['test'], project: 'thrust', gpu: 't4'}
  goals:
    - {label: A GPU test on the T4, ask: 'test_gpu, t4', jobs: 1}
    - {label: A GPU test on the H100, ask: 'test_gpu, h100', jobs: 1}
    - {label: 'One build, and no other job', ask: build, jobs: 1, also: [{ask: '!build !t4 !h100', jobs: 0}, {ask: '!build !test_gpu', jobs: 0}]}
  hint: Ask for `test_gpu` in place of `test`, and make `gpu` a list.
  solution: |
    - {jobs: ['test_gpu'], project: 'thrust',
       gpu: ['t4', 'h100']}
  moral: The GPU is no part of a build, so the two builds are equal, and equal jobs merge.

- id: sm-targets
  tab: SM targets
  title: Building for the right GPU
  text: >
    `gpu` chooses where a test runs, and `sm` what its build compiles for. CI does not check that
    the two agree: code for SM 90 cannot run on a T4, which is SM 75.

    Without `sm`, a build usually compiles for every major architecture, which takes longer.
  task: Test on both GPUs, each from a build for its own architecture alone.
  start: |
    - {jobs: ['test'], project: 'libcudacxx',
       gpu: ['t4', 'h100'], sm: 90}
  goals:
    - {label: The T4 tests SM 75 alone, ask: 't4, sm75', only_sm: 75, jobs: 1}
    - {label: The H100 tests SM 90 alone, ask: 'h100, sm90', only_sm: 90, jobs: 1}
    - {label: Two builds and two tests, jobs: 4, also: [{ask: test, jobs: 2}]}
  hint: A list of numbers would be crossed with the list of GPUs. There is a word for "that GPU's own".
  solution: |
    - {jobs: ['test'], project: 'libcudacxx',
       gpu: ['t4', 'h100'], sm: 'gpu'}
  moral: "`sm: 'gpu'` gives a quick build that always runs. The price is one build for each SM."

- id: windows
  tab: Exclusions
  title: Why a Windows test vanished
  text: >
    This entry asks for a test with MSVC, and gets only a build. A rule under `exclude` removes
    the usual GPU tests for MSVC from every workflow, and CI says nothing about it.

    Exclusion comes after the producer was added, which is why the build stays. The Dropped view
    shows what went, and the rule that took it.
  task: Get a test to run on Windows.
  start: |
    - {jobs: ['test'], project: 'libcudacxx', cxx: 'msvc'}
  goals:
    - {label: A test runs on Windows after its build, ask: 'windows, role=consumer', at_least: 1}
  hint: The rule names jobs, after `job_map`. One project keeps some of its tests on the CPU.
  solution: |
    - {jobs: ['test'], project: 'thrust', cxx: 'msvc'}
  moral: A green run proves only what ran. When a job is missing, look at what was dropped.

- id: include-exclude
  tab: GitHub's matrix
  title: Including and excluding on GitHub
  text: >
    Any workflow on GitHub can have a matrix of its own. Its lists are crossed, and `exclude` then
    removes each combination that has all of an item's values.

    `include` comes last, and does one of two things. An item that fits some combinations adds its
    other keys to them. An item that fits none becomes a leg of its own, with no value but those that it names.
  task: Drop Python 3.12 on Windows, set `coverage` to `true` for 3.13 on Ubuntu, and try 3.14 on Ubuntu alone.
  start: |
    on: pull_request
    jobs:
      test:
        runs-on: ${{ matrix.os }}
        steps: [{run: make test}]
        strategy:
          matrix:
            os: [ubuntu-latest, windows-latest]
            python: ['3.12', '3.13']
  goals:
    - {label: Windows does not test 3.12, ask: 'os:windows python:3.12', jobs: 0}
    - {label: Ubuntu measures coverage on 3.13, ask: 'os:ubuntu python:3.13 coverage:true', jobs: 1}
    - {label: No other leg measures it, ask: 'coverage:true', jobs: 1}
    - {label: Ubuntu tests 3.14, ask: 'os:ubuntu python:3.14', jobs: 1}
    - {label: Four legs in all, jobs: 4}
  hint: One item under `exclude`, and two under `include`. The new leg needs its own `os`.
  solution: |
    on: pull_request
    jobs:
      test:
        runs-on: ${{ matrix.os }}
        steps: [{run: make test}]
        strategy:
          matrix:
            os: [ubuntu-latest, windows-latest]
            python: ['3.12', '3.13']
            exclude:
              - {os: windows-latest, python: '3.12'}
            include:
              - {os: ubuntu-latest, python: '3.13', coverage: true}
              - {os: ubuntu-latest, python: '3.14'}
  moral: The two items of `include` look alike, yet one extends a leg and the other makes one. A slip in a value turns the first kind into the second.

- id: merge-gate
  tab: The merge gate
  title: A gate that lets red merge
  text: >
    A branch often requires one check, a gate, whose job waits for all the others. But a job is
    skipped when one that it needs fails, and GitHub counts a skipped check as a passed one.

    Here the branch requires `gate`. Choose `build` in the graph, and suppose that it fails: the
    pull request can still merge.
  task: Make `gate` run `exit 1` when `build` or `test` fails, and pass when neither does.
  start: |
    on: pull_request
    jobs:
      build: {runs-on: ubuntu-latest, steps: [{run: make}]}
      test: {needs: build, runs-on: ubuntu-latest, steps: [{run: make test}]}
      gate:
        needs: test
        runs-on: ubuntu-latest
        steps:
          - run: echo All is well
  required: gate
  goals:
    - {label: It cannot merge when test fails, fails: test}
    - {label: It cannot merge when build fails, fails: build}
    - {label: It can merge when both pass, merges: true}
  hint: >-
    `if: always()` makes a job run whatever came before. A step of it can then have an `if` on
    `needs.test.result`, which is `skipped` when `build` has failed.
  solution: |
    on: pull_request
    jobs:
      build: {runs-on: ubuntu-latest, steps: [{run: make}]}
      test: {needs: build, runs-on: ubuntu-latest, steps: [{run: make test}]}
      gate:
        if: always()
        needs: test
        runs-on: ubuntu-latest
        steps:
          - if: needs.test.result != 'success'
            run: exit 1
  moral: A gate must always run, and then judge. It sees only the jobs in its `needs`, so a failure further up reaches it as a skip.

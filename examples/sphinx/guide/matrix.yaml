# The least that a matrix needs, for an imaginary library.
workflows:
  override:
  pull_request:
    - {jobs: [test], cxx: [gcc13, gcc14], std: all}
  exclude: []

tags:
  jobs: {required: true}
  ctk: {default: '13.0'}
  cpu: {default: amd64}
  gpu: {default: l4}
  cxx: {default: gcc}
  cudacxx: {default: nvcc}
  project: {default: widgets}
  std: {required: false}

all_stds: [17, 20]
ctk_versions:
  '13.0': {stds: [17, 20]}
host_compilers:
  gcc:
    name: GCC
    exe: g++
    container_tag: gcc
    versions:
      13: {stds: [17, 20]}
      14: {stds: [17, 20]}
device_compilers:
  nvcc: {name: nvcc, exe: nvcc}
gpus:
  l4: {name: L4, runner: l4-latest-1, sm: 89}
projects:
  widgets: {name: Widgets, stds: [17, 20]}
jobs:
  build: {gpu: false}
  test: {gpu: true, needs: build}

devcontainer_version: '26.10'
cuda99_gcc_version: 14
cuda99_clang_version: 21

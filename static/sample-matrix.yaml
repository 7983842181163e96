# Fanout's sample matrix: CCCL's vocabulary with GCC 16, CTK 13.4 and the GB300.
#
# The toolkits, compilers, job types, projects, GPUs, tags, exclusions and devcontainers are those
# of CCCL at bc56e72908 (akolesov-nvidia/cccl, a fork; later than 2026-09-03), so an entry expands
# here to the jobs that it would have run there.
# The workflows are short ones, written for Fanout. A file that you load replaces this one.

workflows:
  # Entries under `override` run in place of `pull_request`, and block the merge until removed.
  override:

  pull_request:
    # Build the three default projects with the oldest and the newest toolchains.
    - {jobs: [build], ctk: '12.0', cxx: [gcc9, msvc2019], std: min}
    - {jobs: [build], ctk: '12.X', cxx: clang19, std: max}
    - {jobs: [build], cxx: [gcc, clang, msvc], std: minmax}
    - {jobs: [build], project: cudax, cxx: [gcc, clang, msvc], std: minmax}

    # Test on a GPU. Each test reuses a build from above, where there is an equal one.
    - {jobs: [test], project: thrust, cxx: [gcc, clang], std: max, gpu: rtx4090}
    - {jobs: [test], project: cub, cxx: gcc, std: max, gpu: rtxa6000}
    - {jobs: [test], project: [libcudacxx, cudax], cxx: [gcc, clang], std: max, gpu: t4}
    - {jobs: [test_lid0], project: cub, std: max, gpu: [h100, rtxpro6000]}
    - {jobs: [test], project: cudax, std: max, gpu: h100_2gpu, sm: gpu}
    - {jobs: [nvrtc, verify_codegen], project: libcudacxx, std: max, sm: gpu}

    # Other processors and other device compilers.
    - {jobs: [build], project: [libcudacxx, thrust], cpu: arm64, std: max}
    - {jobs: [build], project: [thrust, stdpar], ctk: nvhpc, cxx: nvhpc, std: max}
    - {jobs: [build], project: [libcudacxx, thrust], cudacxx: clang,
       ctk: clang-cuda, cxx: clang-cuda, std: min, sm: '80'}
    - {jobs: [build], project: tidy, cudacxx: clang,
       ctk: clang_preview-cuda, cxx: clang_preview-cuda, std: min, sm: '80'}

    # The C libraries, and the Python packages that wrap them.
    - {jobs: [test], project: [cccl_c_parallel, cccl_c_parallel_v2, cccl_c_stf], cxx: gcc13, gpu: l4}
    - {jobs: [test], project: python, ctk: ['12.X', '13.X'], cxx: [gcc13, msvc2022],
       py_version: '3.14', gpu: l4}
    - {jobs: [test_headers, test_py_stf], project: python, cxx: gcc13, py_version: '3.14', gpu: l4}
    - {jobs: [test], project: python_v2, cxx: gcc13, py_version: '3.14', gpu: l4}
    - {jobs: [test_py_compute_minimal], project: [python, python_v2, python_tsan], cxx: gcc13,
       py_version: '3.14t', gpu: l4}

    # Installation, and the benchmark helper.
    - {jobs: [install, test], project: packaging, gpu: t4}
    - {jobs: [test], project: nvbench_helper, gpu: t4}

  # Runs in place of `pull_request` in a repository outside NVIDIA's organisations, which has no GPUs.
  pull_request_fork:
    - {jobs: [build], project: [libcudacxx, thrust], cxx: [gcc, msvc], std: max}

  # Runs for a project that did not change itself, when one that it depends on did.
  pull_request_lite:
    - {jobs: [test], project: [libcudacxx, thrust, cudax], std: max, gpu: t4, sm: gpu}
    - {jobs: [test_nolid, test_lid0], project: cub, std: max, gpu: rtxa6000, sm: gpu}
    - {jobs: [build], project: [libcudacxx, thrust, cudax], cxx: msvc, std: max}
    - {jobs: [build], project: stdpar, ctk: nvhpc, cxx: nvhpc, std: max}
    - {jobs: [test], project: [cccl_c_parallel, cccl_c_parallel_v2, cccl_c_stf], cxx: gcc13, gpu: l4}
    - {jobs: [test], project: [python, python_v2], cxx: gcc13, py_version: '3.14', gpu: l4}
    - {jobs: [test], project: [packaging, nvbench_helper], gpu: t4}

  nightly:
    # Every standard, on each toolkit's oldest and newest compilers.
    - {jobs: [build], ctk: '12.0', cxx: [gcc7, gcc12, clang14, msvc2019, msvc14.39], std: all}
    - {jobs: [build], ctk: '12.X', cxx: [gcc7, gcc14, clang14, clang19, msvc2022], std: all}
    - {jobs: [build], ctk: '13.0', cxx: [gcc11, gcc15, clang15, clang20, msvc2022], std: all}
    - {jobs: [build], cxx: [gcc11, gcc, clang15, clang, msvc], std: all}
    - {jobs: [build], project: cudax, ctk: ['12.X', '13.X'], cxx: [gcc14, clang19, msvc2022], std: all}
    - {jobs: [build], project: [libcudacxx, thrust, stdpar], ctk: nvhpc, cxx: nvhpc,
       cpu: [amd64, arm64], std: all}

    # Tests that are too slow, or whose runners are too scarce, for every pull request.
    - {jobs: [test], project: [libcudacxx, cub, thrust, cudax], ctk: ['12.X', '13.X'], cxx: gcc14,
       std: max, gpu: [l4, h100], sm: gpu}
    - {jobs: [test], project: libcudacxx, cpu: arm64, std: max, gpu: gb300, sm: gpu}
    - {jobs: [limited], project: cub, std: min, sm: gpu}
    - {jobs: [compute_sanitizer], project: cub, std: max, gpu: rtxa6000, sm: gpu}
    - {jobs: [test], project: python, ctk: ['12.X', '13.X'], cxx: gcc13,
       py_version: ['3.10', '3.12', '3.14'], py_ctk_mode: [pinned, latest], gpu: l4}

  # Nothing here runs. A Linux job needs an image, and these entries list the images that exist.
  devcontainers:
    - {jobs: [dc], ctk: '12.0', cxx: [gcc7, gcc8, gcc9, gcc10, gcc11, gcc12, gcc13, clang14]}
    - {jobs: [dc], ctk: '12.X', cxx: [gcc7, gcc8, gcc9, gcc10, gcc11, gcc12, gcc13, gcc14]}
    - {jobs: [dc], ctk: '12.X', cxx: [clang14, clang15, clang16, clang17, clang18, clang19]}
    - {jobs: [dc], ctk: ['13.0', '13.X'], cxx: [gcc11, gcc12, gcc13, gcc14, gcc15]}
    - {jobs: [dc], ctk: ['13.0', '13.X'], cxx: [clang15, clang16, clang17, clang18, clang19, clang20]}
    - {jobs: [dc], ctk: '13.X', cxx: [gcc16, clang21, clang22]}
    - {jobs: [dc, dc_ext], ctk: '12.X', cxx: [clang21, clang22]}
    - {jobs: [dc_ext], ctk: ['12.X', '13.0', '13.X'], cxx: [gcc14, clang20]}
    - {jobs: [dc_ext], ctk: '13.X', cxx: [gcc15, clang21]}
    - {jobs: [dc], ctk: nvhpc, cxx: nvhpc}
    - {jobs: [dc], ctk: nvhpc-prev, cxx: nvhpc-prev}

  # What matches a rule here is dropped from every workflow, `override` included.
  exclude:
    # Windows builds the C++ tests, and does not run them on a GPU.
    - jobs: [test, test_gpu, test_nolid, test_lid0, test_lid1, test_lid2]
      cxx: [msvc2019, msvc14.39, msvc2022, msvc2026]
    # The STF package for Python has no Windows version.
    - jobs: [test_py_stf]
      cxx: [msvc2019, msvc14.39, msvc2022, msvc2026]
    # With MSVC, cudax needs C++20.
    - project: cudax
      std: 17
      cxx: [msvc2019, msvc14.39, msvc2022, msvc2026]

# The keys that an entry may have. A list as a value is crossed with the entry's other lists,
# except under `jobs` and `environment`.
tags:
  jobs: {required: true}                         # job types, from `jobs`
  ctk: {default: '13.X'}                         # a toolkit or its alias, from `ctk_versions`
  cpu: {default: amd64}                          # amd64 or arm64
  gpu: {default: t4}                             # where GPU jobs run, from `gpus`
  cxx: {default: gcc}                            # from `host_compilers`; no version means the newest
  cudacxx: {default: nvcc}                       # from `device_compilers`
  project: {default: [libcudacxx, cub, thrust]}  # from `projects`
  codegen_target: {required: false}              # for codegen_filecheck, from `codegen_targets`
  py_version: {required: false}                  # quote it: YAML reads 3.10 as 3.1
  py_ctk_mode: {required: false}                 # pinned, latest or sysctk
  std: {required: false}                         # a number, or all, min, max or minmax
  sm: {required: false}                          # targets such as '80;90-real', or gpu
  cmake_options: {required: false}               # passed on to CMake
  environment: {required: false, default: []}    # a list of NAME=value
  args: {required: false, default: ''}           # added to the end of the command

# `std: all` keeps those of these that the toolkit, both compilers and the project share.
all_stds: [17, 20, 23]

ctk_versions:
  '12.0': {stds: [17, 20]}
  '12.9': {stds: [17, 20], alias: ['12.X', pybuild, clang-cuda, clang_preview-cuda]}
  '13.0': {stds: [17, 20]}
  '13.2': {stds: [17, 20], alias: [nvhpc-prev]}
  '13.3': {stds: [17, 20, 23], alias: [nvhpc]}
  '13.4': {stds: [17, 20, 23], alias: ['13.X']}

# An entry names one as `gcc` (the newest), `gcc12`, `msvc2022` or `nvhpc-prev`.
host_compilers:
  gcc:
    name: GCC
    exe: g++
    container_tag: gcc
    versions:
      7: {stds: [17]}
      8: {stds: [17]}
      9: {stds: [17]}
      10: {stds: [17, 20]}
      11: {stds: [17, 20]}
      12: {stds: [17, 20]}
      13: {stds: [17, 20]}
      14: {stds: [17, 20, 23]}
      15: {stds: [17, 20, 23]}
      16: {stds: [17, 20, 23]}
  clang:
    name: Clang
    exe: clang++
    container_tag: llvm
    versions:
      14: {stds: [17, 20]}
      15: {stds: [17, 20]}
      16: {stds: [17, 20]}
      17: {stds: [17, 20]}
      18: {stds: [17, 20, 23]}
      19: {stds: [17, 20, 23]}
      20: {stds: [17, 20, 23]}
      21: {stds: [17, 20, 23], alias: cuda}
      22: {stds: [17, 20, 23]}
  clang_preview:
    name: Clang
    exe: clang++
    container_tag: llvm
    versions:
      22: {stds: [17, 20, 23], alias: cuda}
  msvc:
    name: MSVC
    exe: cl
    container_tag: cl  # this tag is what puts a job on Windows
    versions:
      '14.29': {stds: [17], alias: '2019'}
      '14.39': {stds: [17, 20]}
      '14.44': {stds: [17, 20], alias: '2022'}
      '14.50': {stds: [17, 20], alias: '2026'}
  nvhpc:
    name: NVHPC
    exe: nvc++
    container_tag: nvhpc
    versions:
      '26.5': {stds: [17, 20], alias: prev}
      '26.9': {stds: [17, 20]}

# nvcc has the toolkit's version and standards; clang has the host compiler's.
device_compilers:
  nvcc: {name: nvcc, exe: nvcc}
  clang: {name: ClangCUDA, exe: clang++}

gpus:
  t4: {name: T4, runner: t4-latest, gpu_count: 1, sm: 75}
  rtx2080: {name: RTX2080, runner: rtx2080-latest, gpu_count: 1, sm: 75}
  rtxa6000: {name: RTXA6000, runner: rtxa6000-latest, gpu_count: 1, sm: 86}
  l4: {name: L4, runner: l4-latest, gpu_count: 1, sm: 89}
  rtx4090: {name: RTX4090, runner: rtx4090-latest, gpu_count: 1, sm: 89}
  h100: {name: H100, runner: h100-latest, gpu_count: 1, sm: 90}
  h100_2gpu: {name: H100 2-GPU, runner: h100-latest, runner_id: h100, gpu_count: 2, sm: 90}
  gb300: {name: GB300, runner: gb300-latest, gpu_count: 1, sm: 103}
  rtxpro6000: {name: RTXPRO6000, runner: rtxpro6000-latest, gpu_count: 1, sm: 120}

runner_labels:
  cpu: '{os}-{cpu}-cpu16'
  gpu: '{os}-{cpu}-gpu-{gpu_runner}-{gpu_count}{gpu_testing}'

# A `job_map` swaps a general job type for the project's own. An empty list removes the job.
projects:
  packaging:
    name: CCCL Packaging
    stds: [17, 20, 23]
    job_map: {build: [], test: [test_nobuild]}
  libcudacxx:
    name: libcu++
    stds: [17, 20, 23]
  cub:
    name: CUB
    stds: [17, 20, 23]
    job_map:
      build: [build_nolid, build_lid0, build_lid1, build_lid2]
      test: [test_nolid, test_lid0, test_lid1, test_lid2]
      compute_sanitizer: [compute_mem_nolid, compute_mem_lid0, compute_race_nolid, compute_race_lid0,
                          compute_init_nolid, compute_init_lid0, compute_sync_nolid, compute_sync_lid0]
  thrust:
    name: Thrust
    stds: [17, 20, 23]
    job_map:
      test: [test_cpu, test_gpu]
  cudax:
    stds: [17, 20, 23]
  stdpar:
    name: NVHPC stdpar
    stds: [17, 20, 23]
  python:
    name: Python
    job_map: {build: [build_py_wheel], test: [test_py_par, test_py_examples]}
  python_v2:
    name: Python (cuda.compute on v2/HostJIT)
    job_map: {build: [build_py_wheel], test: [test_py_par, test_py_examples]}
  python_tsan:
    name: Python (cuda.compute free-threaded ThreadSanitizer)
    job_map: {build: [build_py_wheel], test: [test_py_compute_minimal]}
  cuda_coop_python:
    name: Python (cuda.coop)
  cccl_c_parallel:
    name: CCCL C Parallel
    stds: [20]
  cccl_c_parallel_v2:
    name: CCCL C Parallel v2 (HostJIT)
    stds: [20]
    job_map: {build: [], test: [test_nobuild]}
  cccl_c_stf:
    name: CCCL C CUDASTF
    stds: [20]
  nvbench_helper:
    name: NVBench Helper
    stds: [17]
    job_map: {build: [], test: [test_nobuild]}
  target:  # with run_cpu or run_gpu, builds and tests only what `args` names
    name: Target
    stds: [17, 20, 23]
  bisect:
    name: Bisect
    stds: [17, 20, 23]
  tidy:
    name: clang-tidy
    stds: [17]
    ext: [tidy]  # its jobs get an image with clang-tidy

# A job runs ci/<prefix>_<project>.sh, where the prefix is the job's key unless `invoke` gives one.
# `needs` names its producer: the job that is added for it, runs first and hands over its build.
jobs:
  build: {gpu: false}
  test: {gpu: true, needs: build}
  install: {gpu: false}
  test_nobuild:
    {gpu: true, name: Test, invoke: {prefix: test}}
  compute_sanitizer:
    {gpu: true, needs: build, name: ComputeSanitizer, invoke: {prefix: test, args: -compute-sanitizer}}
  nvrtc: {gpu: true, name: NVRTC}
  verify_codegen: {gpu: false, name: VerifyCodegen}
  codegen_filecheck: {gpu: false, name: libcu++ Codegen FileCheck}

  # CUB is built and tested in four parts, one for each way to launch a kernel.
  build_nolid:
    {gpu: false, name: BuildNoLaunch, invoke: {prefix: build, args: -no-lid}}
  build_lid0:
    {gpu: false, name: BuildHostLaunch, invoke: {prefix: build, args: -lid0}}
  build_lid1:
    {gpu: false, name: BuildDeviceLaunch, invoke: {prefix: build, args: -lid1}}
  build_lid2:
    {gpu: false, name: BuildGraphCapture, invoke: {prefix: build, args: -lid2}}
  test_nolid:
    {gpu: true, needs: build_nolid, name: TestNoLaunch, invoke: {prefix: test, args: -no-lid --test-par 8}}
  test_lid0:
    {gpu: true, needs: build_lid0, name: HostLaunch, invoke: {prefix: test, args: -lid0 --test-par 8}}
  test_lid1:
    {gpu: true, needs: build_lid1, name: DeviceLaunch, invoke: {prefix: test, args: -lid1 --test-par 8}}
  test_lid2:
    {gpu: true, needs: build_lid2, name: GraphCapture, invoke: {prefix: test, args: -lid2 --test-par 8}}
  limited:
    {gpu: true, needs: build, name: SmallGMem, invoke: {prefix: test, args: -limited}}

  # CUB under each of Compute Sanitizer's tools. The doubled blanks reach CI's commands.
  compute_mem_nolid:
    {gpu: true, needs: build_nolid, name: CSMem-TestGPU,
     invoke: {prefix: test, args: '-compute-sanitizer-memcheck  -no-lid'}}
  compute_mem_lid0:
    {gpu: true, needs: build_lid0, name: CSMem-HostLaunch,
     invoke: {prefix: test, args: '-compute-sanitizer-memcheck  -lid0'}}
  compute_race_nolid:
    {gpu: true, needs: build_nolid, name: CSRace-TestGPU,
     invoke: {prefix: test, args: '-compute-sanitizer-racecheck -no-lid'}}
  compute_race_lid0:
    {gpu: true, needs: build_lid0, name: CSRace-HostLaunch,
     invoke: {prefix: test, args: '-compute-sanitizer-racecheck -lid0'}}
  compute_init_nolid:
    {gpu: true, needs: build_nolid, name: CSInit-TestGPU,
     invoke: {prefix: test, args: '-compute-sanitizer-initcheck -no-lid'}}
  compute_init_lid0:
    {gpu: true, needs: build_lid0, name: CSInit-HostLaunch,
     invoke: {prefix: test, args: '-compute-sanitizer-initcheck -lid0'}}
  compute_sync_nolid:
    {gpu: true, needs: build_nolid, name: CSSync-TestGPU,
     invoke: {prefix: test, args: '-compute-sanitizer-synccheck -no-lid'}}
  compute_sync_lid0:
    {gpu: true, needs: build_lid0, name: CSSync-HostLaunch,
     invoke: {prefix: test, args: '-compute-sanitizer-synccheck -lid0'}}

  # Thrust's tests, split so that only one half waits for a GPU.
  test_cpu:
    {gpu: false, needs: build, name: TestCPU, invoke: {prefix: test, args: -cpu-only}}
  test_gpu:
    {gpu: true, needs: build, name: TestGPU, invoke: {prefix: test, args: -gpu-only}}

  # A wheel is built once, with the `pybuild` toolkit, whichever toolkit tests it.
  build_py_wheel:
    {gpu: false, name: Build cuda.cccl, invoke: {prefix: build_cuda_cccl}}
  build_py_stf_wheel:
    {gpu: false, name: Build cuda.stf, invoke: {prefix: build_cuda_stf_combined}}
  test_headers:
    {gpu: false, needs: build_py_wheel, force_producer_ctk: pybuild,
     name: Test cuda.cccl.headers, invoke: {prefix: test_cuda_cccl_headers}}
  test_py_par:
    {gpu: true, needs: build_py_wheel, force_producer_ctk: pybuild,
     name: Test cuda.compute, invoke: {prefix: test_cuda_compute}}
  test_py_compute_minimal:
    {gpu: true, needs: build_py_wheel, force_producer_ctk: pybuild,
     name: Test cuda.compute minimal, invoke: {prefix: test_cuda_compute_minimal}}
  test_py_examples:
    {gpu: true, needs: build_py_wheel, force_producer_ctk: pybuild,
     name: Test cuda.cccl.examples, invoke: {prefix: test_cuda_cccl_examples}}
  test_py_stf:
    {gpu: true, needs: build_py_stf_wheel, force_producer_ctk: pybuild,
     name: Test cuda.stf._experimental, invoke: {prefix: test_cuda_stf}}
  test_py_coop_host:
    {gpu: false, needs: build, force_producer_ctk: pybuild,
     name: Test cuda.coop (host), invoke: {prefix: test, args: -stage contracts}}
  test_py_coop_numba_mlir_compile:
    {gpu: false, needs: build, force_producer_ctk: pybuild,
     name: Compile cuda.coop Numba-CUDA-MLIR (GPU hidden), invoke: {prefix: test, args: -stage numba-mlir-compile}}
  test_py_coop_numba_mlir_runtime:
    {gpu: true, needs: build, force_producer_ctk: pybuild,
     name: Test cuda.coop Numba-CUDA-MLIR (L4), invoke: {prefix: test, args: -stage numba-mlir-runtime}}

  # For the `target` project.
  run_cpu: {gpu: false}
  run_gpu: {gpu: true}

  # For the `devcontainers` workflow. `ext: [cuda]` picks the image with the extra CUDA libraries.
  dc: {gpu: false}
  dc_ext: {gpu: false, ext: [cuda]}

# What a `codegen_filecheck` job can check.
codegen_targets:
  atomics-ptx: {name: Atomics PTX, cmake_target: libcudacxx.test.atomics.ptx}
  atomics-sass: {name: Atomics SASS, cmake_target: libcudacxx.test.atomics.sass}
  simd-ptx: {name: SIMD PTX, cmake_target: libcudacxx.test.simd.ptx}
  simd-sass: {name: SIMD SASS, cmake_target: libcudacxx.test.simd.sass}

# The release of rapidsai/devcontainers, and the compilers of the internal cuda99 images.
devcontainer_version: '26.12'
cuda99_gcc_version: 15
cuda99_clang_version: 21

# Fanout's sample project map. It goes with the sample matrix, and is far smaller than CCCL's own.
#
# A project builds in full when it owns a changed path, or when one of its `full_dependencies`
# does. It builds in lite when anything else that it depends on, however far away, owns one.
# Patterns are regular expressions, matched from the start of the path.

ignore_regexes: ['.*\.md$', docs/, LICENSE, '\.gitignore']

projects:
  # Takes every path that no other project owns, and then all of them build in full.
  core: {name: Build system and CI}

  # Headers have no jobs of their own. Apart from the tests, they spare others a change to a test.
  libcudacxx_headers:
    include_regexes: libcudacxx/include/
  cub_headers:
    include_regexes: cub/cub/
    lite_dependencies: [libcudacxx_headers, thrust_headers]
  thrust_headers:
    include_regexes: thrust/thrust/
    lite_dependencies: [libcudacxx_headers, cub_headers]

  libcudacxx:
    matrix_project: libcudacxx
    include_regexes: libcudacxx/
    exclude_project_files: libcudacxx_headers
    full_dependencies: libcudacxx_headers
  cub:
    matrix_project: cub
    include_regexes: cub/
    exclude_project_files: cub_headers
    full_dependencies: cub_headers
    lite_dependencies: nvbench_helper
  thrust:
    matrix_project: thrust
    include_regexes: thrust/
    exclude_project_files: thrust_headers
    full_dependencies: thrust_headers
  cudax:
    matrix_project: cudax
    include_regexes: cudax/
    lite_dependencies: cub_headers
  nvbench_helper:
    matrix_project: nvbench_helper
    include_regexes: nvbench_helper/
    lite_dependencies: libcudacxx_headers
  stdpar:
    matrix_project: stdpar
    include_regexes: test/stdpar/
    lite_dependencies: thrust_headers
  packaging:
    matrix_project: packaging
    include_regexes: [examples/, test/cmake/]
    lite_dependencies: [libcudacxx, cub, thrust]

  # The C libraries, and the Python packages that wrap them.
  c_parallel:
    matrix_project: cccl_c_parallel
    include_regexes: c/parallel/
    lite_dependencies: cub_headers
  c_parallel_v2:
    matrix_project: cccl_c_parallel_v2
    include_regexes: 'c/parallel\.v2/'
    lite_dependencies: cub_headers
  c_stf:
    matrix_project: cccl_c_stf
    include_regexes: c/experimental/stf/
    lite_dependencies: cudax
  python:
    matrix_project: python
    include_regexes: python/
    lite_dependencies: [c_parallel, c_stf]
  python_v2:
    matrix_project: python_v2
    include_regexes: python/
    exclude_regexes: python/cuda_stf/
    lite_dependencies: c_parallel_v2
  # The sample matrix has no lite entry for this one, which shows as a blind spot.
  python_tsan:
    matrix_project: python_tsan
    include_regexes: python/
    exclude_regexes: python/cuda_stf/
    lite_dependencies: c_parallel

  tidy:
    matrix_project: tidy
    include_regexes: '\.clang-tidy$'
    full_dependencies: [libcudacxx_headers, cub_headers, thrust_headers]

- {jobs: ['test'],         # what to run
   project: 'thrust',
   std: 'max',             # the newest that fits
   cxx: ['gcc', 'clang'],  # a list multiplies
   gpu: 'h100',
   sm: 'gpu',              # that GPU's own SM
   cmake_options: '-DCMAKE_CUDA_FLAGS="-lineinfo"'}

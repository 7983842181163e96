- {jobs: ['test'],  # what to run
   project: 'thrust',
   std: 'max',  # newest that fits
   cxx: ['gcc', 'clang'],  # both
   gpu: 'h100',
   sm: 'gpu',  # that GPU's own SM
   cmake_options: '-DCMAKE_CUDA_FLAGS="-lineinfo"'}

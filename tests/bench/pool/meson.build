# mimalloc is opened at run time: linking it would replace malloc for every other peer too.
executable(
  'bench_pool', 'pool.cpp',
  cpp_args: ['-DNDEBUG', '-isystem', peers / 'include'],
  dependencies: [harness, cxx.find_library('dl', required: false)],
)

# The part that needs no cmocka, for the golden scene and the benchmarks.
threads = host_machine.system() in ['wasi', 'windows'] ? [] : dependency('threads')
host_support = declare_dependency(
  link_with: static_library(
    'host_support', 'choices.c', 'forgery.c', 'workers.c', host_machine.system() == 'windows' ? [] : 'heap.c',
    c_args: '-D_POSIX_C_SOURCE=200809L',
    dependencies: [gamecore_dep, threads],
  ),
  include_directories: '.',
  dependencies: [gamecore_dep, threads],
)

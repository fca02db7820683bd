executable(
  'bench_event', 'event.cpp',
  cpp_args: ['-DNDEBUG', '-isystem', peers / 'include'],
  dependencies: [harness, dependency('sigc++-3.0', include_type: 'system')],
)

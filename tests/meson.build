test_support = declare_dependency(
  link_with: static_library('test_support', 'support/check.c', dependencies: [gamecore_dep, cmocka]),
  compile_args: '-DPROJECT_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [host_support, cmocka],
)

# Each folder adds {name: files} to `unit_tests`, a cmocka program each, and the files behind its play_calls to `models`.
unit_tests = {}
models = {}
foreach module : ['base'] + modules + ['golden', 'tower_defense']
  subdir(module)
endforeach

foreach name, test_sources : unit_tests
  test(
    name, executable('test_' + name, test_sources, dependencies: test_support),
    suite: name.split('_')[0],
    timeout: 600,
  )
endforeach

if get_option('fuzzers')
  subdir('fuzz')
endif

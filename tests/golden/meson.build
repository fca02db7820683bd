scene_names = []
scene_sources = []
scene_list = ''
foreach module : modules
  if fs.exists(module + '_scene.c')
    scene_names += module
    scene_sources += module + '_scene.c'
    scene_list += '&@0@_scene,'.format(module)
  endif
endforeach
if scene_names.length() == 0
  subdir_done()
endif

scenes = declare_dependency(
  link_with: static_library(
    'scenes', 'digest.c', 'playback.c', scene_sources,
    c_args: '-DSCENE_LIST=' + scene_list,
    dependencies: gamecore_dep,
  ),
  include_directories: '.',
  dependencies: host_support,
)

test('golden_hash', executable('golden', 'golden.c', dependencies: scenes), suite: 'golden', timeout: 600)

test_snapshots = executable(
  'test_snapshots', 'test_snapshots.c',
  c_args: '-DFIXTURES="@0@"'.format(meson.project_source_root() / 'tests/fixtures'),
  dependencies: [scenes, test_support],
)
foreach module : scene_names
  test(module + '_golden_snapshots', test_snapshots, args: module, suite: ['golden', module], timeout: 600)
endforeach

if 'hex' in scene_names
  test('threads', executable('test_threads', 'test_threads.c', dependencies: [scenes, test_support]), suite: 'golden', timeout: 600)
endif

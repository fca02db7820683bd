sdl2 = dependency('sdl2', required: get_option('examples'), include_type: 'system')
if not sdl2.found() or not stb.found()
  subdir_done()
endif

# All but main.c is a library, which the tests link too.
tower_defense_dep = declare_dependency(
  link_with: static_library(
    'tower_defense',
    'app.c',
    'drawing/figures.c', 'drawing/font.c', 'drawing/hud.c', 'drawing/light.c', 'drawing/scene.c', 'drawing/shapes.c',
    'drawing/terrain.c',
    'simulation/arena.c', 'simulation/autoplay.c', 'simulation/building.c', 'simulation/combat.c',
    'simulation/effects.c', 'simulation/enemies.c', 'simulation/game.c', 'simulation/save_file.c',
    'simulation/score.c', 'simulation/snapshot.c', 'simulation/timeline.c', 'simulation/waves.c',
    # Without traps to preserve, compilers vectorise the renderer's clamps. No result changes.
    c_args: ['-D_POSIX_C_SOURCE=200809L', cc.get_supported_arguments('-fno-trapping-math')],
    dependencies: [gamecore_dep, sdl2],
  ),
  include_directories: '.',
  dependencies: [gamecore_dep, sdl2],
)
tower_defense = executable('tower_defense', 'main.c', dependencies: [tower_defense_dep, stb.as_system()])

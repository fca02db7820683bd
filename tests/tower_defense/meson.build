if not is_variable('tower_defense') or host_machine.system() == 'windows'
  subdir_done()
endif

foreach topic : ['rules', 'input', 'saves']
  test(
    'game_' + topic,
    executable(
      'test_game_' + topic, 'test_' + topic + '.c', 'play.c',
      c_args: '-D_POSIX_C_SOURCE=200809L',
      dependencies: [test_support, tower_defense_dep],
    ),
    suite: 'game', workdir: meson.current_build_dir(), timeout: 600,
  )
endforeach

test(
  'game_headless', find_program('headless.sh'),
  args: tower_defense, suite: 'game', workdir: meson.current_build_dir(), timeout: 600,
)

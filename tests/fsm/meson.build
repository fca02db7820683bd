models += {'fsm': files('calls.c', 'library_player.c', 'model_changes.c', 'model_player.c', 'script.c')}
unit_tests += {'fsm_random': files('test_random.c') + models['fsm']}

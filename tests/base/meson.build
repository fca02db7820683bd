unit_tests += {
  'base_math': files('test_math.c'),
  'base_random': files('test_random.c'),
  'base_runtime': files('test_runtime.c'),
  'base_slots': files('test_slots.c'),
  'base_struct_snapshot': files('test_struct_snapshot.c'),
}

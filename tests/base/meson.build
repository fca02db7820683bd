unit_tests += {'base_math': files('test_math.c')}

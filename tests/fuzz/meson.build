foreach module, model_sources : models
  executable(
    'fuzz_@0@_calls'.format(module), 'fuzz_calls.c', model_sources,
    dependencies: test_support,
    link_args: '-fsanitize=fuzzer',
  )
endforeach

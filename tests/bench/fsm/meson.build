executable('bench_fsm', 'fsm.cpp', 'peers.cpp', dependencies: [harness, dependency('lua5.4', include_type: 'system')])

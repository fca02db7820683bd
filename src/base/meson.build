sources += files(
  'allocator.c', 'cpu.c', 'error.c', 'exponential.c', 'fp_mode.c', 'jobs.c', 'portable_math.c', 'random.c', 'slots.c',
  'snapshot.c', 'struct_snapshot.c', 'trigonometry.c', 'version.c',
)

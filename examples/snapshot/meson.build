if 'nbody' in modules and 'particle' in modules
  examples += {'rollback': files('rollback.c')}
endif

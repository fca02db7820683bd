examples += {'snapshot_rollback': files('rollback.c')}

sources += files('loans.c', 'pool.c', 'records.c', 'snapshot.c', 'stock.c', 'storage.c', 'walk.c')

sources += files('loans.c', 'pool.c', 'snapshot.c', 'stock.c', 'storage.c', 'walk.c')

sources += files('bus.c', 'channel.c', 'deliver.c', 'queue.c', 'row.c', 'snapshot.c', 'subscriptions.c')

sources += files(
  'axial.c', 'axial_batch.c', 'explore.c', 'explore_waves.c', 'flow_field.c', 'flow_read.c', 'grid.c', 'landmarks.c', 'map.c',
  'map_edit.c', 'map_snapshot.c', 'outline.c', 'pixel.c', 'query.c', 'query_batch.c', 'regions.c', 'route.c',
  'search.c', 'shapes.c', 'sight.c', 'spread.c', 'targets.c',
)

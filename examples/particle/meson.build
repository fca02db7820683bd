examples += {'particle_swirl': files('swirl.c')}
picture_examples += {'particle_presets': files('presets.c'), 'particle_fireworks': files('fireworks.c')}

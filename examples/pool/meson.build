examples += {
  'pool_bullets': files('bullets.c'),
  'pool_enemies': files('enemies.c'),
}

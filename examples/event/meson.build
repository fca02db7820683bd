examples += {
  'event_coin': files('coin.c'),
  'event_chat': files('chat.c'),
}

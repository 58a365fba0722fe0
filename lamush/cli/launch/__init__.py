"""What `lamush run` is made of.

Evennia is two processes: a Portal that holds the connections, and a Server that holds the game
and is replaced on every reload. Its own launcher turns both into daemons, after which it cannot
tell a crash from a slow boot. Here they are plain children of the command instead.

In the command:  gamedir, addresses, display, supervisor, child
In a child:      worker and preload, then portal, or database and server
Between them:    link
"""

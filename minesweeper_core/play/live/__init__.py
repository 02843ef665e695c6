"""The game that is being played: its clock, its save and its end.

A front end gets a `Session` from `new_games`, and sends it every click. In every front end:

1. The history holds a game at most once. The store is checked before every write.
2. The clock runs exactly while the player can see a board in progress, and is stored with it.
3. Only the player ends a game, and a game that the player never touched leaves nothing behind.
4. An unhelped result is final.
5. A write that fails is tried again later, and the player is told.
6. The player's choices for a game are always passed together, as one `Kind`.
"""

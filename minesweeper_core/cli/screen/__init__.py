"""The full-screen game. It is a host like any other, and holds no rule of its own."""

"""The rules of money, compiled. Movement is not here: tokens follow the game's graph.

Each rule takes the `match`, one record that holds the board's prices, the strategies and the state of play.
Its arrays are views, so no rule may use a negative index.
"""

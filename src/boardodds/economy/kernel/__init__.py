"""The rules of money, compiled. Movement is not here: tokens follow the game's graph.

Each rule takes the `state`, one record that holds the board's prices, the strategies and how play stands.
Its arrays are views, so no rule may use a negative index.
"""

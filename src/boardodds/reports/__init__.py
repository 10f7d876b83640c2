"""The kinds of chart, the odds behind them, and what goes in a report."""

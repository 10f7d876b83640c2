"""For the charts that do not yet import from `present.wording`."""

from boardodds.present.wording import number, percent, place_label

__all__ = ["number", "percent", "place_label"]

"""The one door from games and results to the views, so that they can draw themselves."""


def html(value: object) -> str:
    from boardodds.render.notebook import notebook_html

    return notebook_html(value)

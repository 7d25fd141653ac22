"""The colours, by role."""

# Blue against orange stays distinct under the common kinds of colour blindness.
LIGHT = {
    "paper": "#ffffff",
    "band": "#f3f5f8",
    "ink": "#1b1f24",
    "muted": "#5c6570",
    "faint": "#b4bcc6",
    "max": "#0068a5",
    "min": "#b84a00",
    "path": "#7b3fb8",
    "best": "#00785a",
    "wrong": "#c0143c",
    "shade": "#fdf0b8",
    "pale": "#f6dcc0",
}
DARK = {
    "paper": "#111111",
    "band": "#1d2024",
    "ink": "#eceff3",
    "muted": "#a6aeb8",
    "faint": "#565e68",
    "max": "#63b9f0",
    "min": "#f2a541",
    "path": "#cda6ff",
    "best": "#4fd1a5",
    "wrong": "#ff8fa3",
    "shade": "#4a4220",
    "pale": "#54402b",
}
PRINT = dict.fromkeys(LIGHT, "black") | {"paper": "white", "band": "white", "faint": "#777777"}


def theme_css() -> str:
    """Sets a CSS variable for each role, inside any element of the class ttt-themed."""
    # prefers-color-scheme does not follow a notebook's theme. Lab, VS Code and Colab set these.
    dark_pages = ':is(body[data-jp-theme-light="false"], body.vscode-dark, html[theme="dark"])'
    rules = []
    for selector, colours in ((".ttt-themed", LIGHT), (f"{dark_pages} .ttt-themed", DARK)):
        variables = "".join(f"--ttt-{role}:{colour};" for role, colour in colours.items())
        rules.append(f"{selector}{{{variables}}}")
    return "".join(rules) + (
        ".ttt-themed svg text{text-anchor:middle;dominant-baseline:central;white-space:pre}"
        ".ttt-themed svg :is(polyline,polygon,line){stroke-linecap:round;stroke-linejoin:round}"
    )

"""What a class can read on a screen of 1280×720."""

from playwright.sync_api import expect

from tools.browser import settled

SMALLEST_TEXT = """(widget) => Math.min(...[...widget.querySelectorAll("*")]
    .filter((each) => each.checkVisibility() && [...each.childNodes].some((node) => node.data?.trim()))
    .map((each) => parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1)))"""
NEEDS_SCROLLING = """() => {
    const screen = document.fullscreenElement;
    return [screen, ...screen.querySelectorAll(".ttt-standings, .ttt-scroll")]
        .filter((pane) => pane.scrollHeight > pane.clientHeight + 1 || pane.scrollWidth > pane.clientWidth + 1)
        .map((pane) => pane.className);
}"""
OUT_OF_VIEW = """(nodes) => nodes.filter((node) => {
    const [box, pane] = [node, node.closest(".ttt-tree")].map((each) => each.getBoundingClientRect());
    const left = node.closest("svg").querySelector(".ttt-gutter").getBoundingClientRect().right;
    return box.left < left || box.right > pane.right || box.top < pane.top || box.bottom > pane.bottom;
}).map((node) => node.dataset.id)"""


def expect_in_view(widget, nodes=".ttt-node"):
    """The view follows a change of size one frame later, so this waits for it."""
    expect(widget.locator(nodes).first).to_be_attached()
    handles = widget.locator(nodes).element_handles()
    widget.page.wait_for_function(f"(nodes) => !({OUT_OF_VIEW})(nodes).length", arg=handles)


def expect_legible(widget, pixels=18):
    """It fills the screen, nothing has to be scrolled to, and no text is small."""
    page = widget.page
    expect(page.locator(":fullscreen > div > section").and_(widget)).to_be_visible()
    element = settled(widget).element_handle()
    page.wait_for_function(f"(widget) => ({SMALLEST_TEXT})(widget) >= {pixels}", arg=element)
    assert page.evaluate(NEEDS_SCROLLING) == []
    if widget.locator(".ttt-tree").count():
        expect_in_view(widget)

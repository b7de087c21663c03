"""A player's hands on the Red & White table: clicks and drags at points given in inches."""

_PIXELS = """([x, y]) => {
    const point = new DOMPoint(x, -y).matrixTransform(document.querySelector(".rw-table > svg").getScreenCTM());
    return [point.x, point.y];
}"""  # noqa: E501


class Hands:
    def __init__(self, site, page):
        self.site, self.page = site, page

    def piece(self, name):
        now = self.site.game.position()
        return {**now["red"], **now["white"]}[name]

    def pixels(self, place):
        """`place` is a point or a piece's name."""
        at = self.piece(place)["at"] if isinstance(place, str) else list(place)
        return self.page.evaluate(_PIXELS, at)

    def settle(self):
        self.site.settle(self.page)

    def click(self, place):
        self.page.mouse.click(*self.pixels(place))
        self.settle()

    def tap(self, place):
        self.page.touchscreen.tap(*self.pixels(place))
        self.settle()

    def hover(self, place):
        self.page.mouse.move(*self.pixels(place))
        self.settle()

    def drag(self, start, end, drop=True):
        self.page.mouse.move(*self.pixels(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixels(end), steps=2)
        if drop:
            self.page.mouse.up()
        self.settle()

    def button(self, name, within="body", exact=False):
        self.page.locator(within).get_by_role("button", name=name, exact=exact).first.click()
        self.settle()

    def press(self, control):
        """A click as slow as a person's: the page has reacted before the button comes up."""
        control.hover()
        self.page.mouse.down()
        self.settle()
        self.page.mouse.up()
        self.settle()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def fill(self, label, value):
        field = self.page.get_by_label(label, exact=True)
        field.fill(str(value))
        field.press("Enter")
        self.settle()

    @property
    def callout(self):
        return self.page.locator(".rw-callout")

    def logged(self, words):
        return any(words in str(line) for step in self.site.session.steps for line in step.lines)

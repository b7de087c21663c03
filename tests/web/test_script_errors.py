"""The watch that every browser test is under."""

import pytest

from tests.web.site import new_page, watching

FAULTS = {
    "thrown": "setTimeout(() => { throw new Error('planted') })",
    "rejected": "Promise.reject(new Error('planted'))",
    "logged": "console.error('planted')",
}
OPENERS = {
    "second tab": lambda browser: new_page(browser).context.new_page(),
    "second context": lambda browser: browser.new_context().new_page(),
    "bare page": lambda browser: browser.new_page(),
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("opener", OPENERS)
def test_an_error_on_any_page_fails_the_test(chromium, site, opener, fault):
    with pytest.raises(AssertionError, match="planted"), watching(chromium):
        page = OPENERS[opener](chromium)
        site.visit(page)
        page.evaluate(f"() => {{ {FAULTS[fault]} }}")

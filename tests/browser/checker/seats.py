"""What a player does with the record's badge."""

from playwright.sync_api import expect

from tests.browser.visiting import card, downloaded, press


def opened(page):
    """The details behind the badge, once their check has ended."""
    if not page.locator("#record-details").count():
        page.locator("#badge").click()
    details = page.locator("#record-details")
    expect(details).to_be_visible()
    expect(details.get_by_role("progressbar")).to_have_count(0)
    return details


def checked(page):
    """The verdict of a new check."""
    close(page)
    return opened(page).locator("[data-holds]")


def close(page):
    if page.locator("#record-details").count():
        press(page.locator("#record-details"), "Done")
        expect(page.locator("#record-details")).to_have_count(0)


def saved(page, name="Download my receipts"):
    file = downloaded(page, opened(page).get_by_role("button", name=name, exact=True))
    close(page)
    return file


def has_seen(page, fingerprint):
    """Wait until the browser keeps a fingerprint."""
    page.wait_for_function("(kept) => JSON.stringify(localStorage).includes(kept)", arg=fingerprint)


def tap(phone, check):
    """Roll the GM's call."""
    press(phone, "Roll")
    expect(card(phone, check)).to_contain_text("d20 (")

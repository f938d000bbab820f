from playwright.sync_api import expect

from tests.cards.samples import install_index

LIST = "Ral Zarek\nSol Ring\nWatchwlof\nKodama of the East Tree\nKodama of the West Tree\nPutrefy"


def check(page, text=None):
    if text:
        page.get_by_label("Your list").fill(text)
    page.get_by_role("button", name="Check the list").click()


def verdict(page):
    return page.locator(".verdict h2")


def test_decisions_are_remembered_and_can_be_taken_back(phone, data_folder, axe):
    install_index(data_folder)
    page = phone("/library", width=320)
    check(page, LIST)
    expect(verdict(page)).to_have_text("1 error, 2 to review, 1 unknown name.")
    expect(page.get_by_text("The nearest is Watchwolf.")).to_be_visible()
    expect(page.get_by_role("row", name="Golgari 1")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    axe(page)

    page.get_by_role("button", name="Approve Sol Ring").click()
    expect(verdict(page)).to_have_text("1 error, 1 to review, 1 unknown name.")
    page.get_by_role("button", name="Mark as different").click()
    expect(verdict(page)).to_have_text("1 error, 1 unknown name.")

    page.reload()
    check(page)
    expect(verdict(page)).to_have_text("1 error, 1 unknown name.")
    page.get_by_text("Remembered decisions (2)").click()
    page.get_by_role("button", name="Take back: Art approved: Sol Ring").click()
    expect(verdict(page)).to_have_text("1 error, 1 to review, 1 unknown name.")


def test_uploads_without_an_index(phone):
    page = phone("/library")

    def upload(name, content):
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        page.get_by_label("Choose a file").set_input_files(file)

    upload("cube.csv", "Name;Count;Set\n<b>Séance</b>;2;DKA".encode("utf-16"))
    expect(verdict(page)).to_have_text("1 error, 1 to review, in a partial check.")
    expect(page.get_by_text("<b>Séance")).to_have_count(2)

    page.route("**/api/cube/approvals*", lambda route: route.abort())
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_text("Not saved.")).to_be_visible()

    upload("cube.pdf", b"%PDF-1.7")
    expect(page.locator("#fault")).to_contain_text("This is a PDF")
    expect(verdict(page)).to_have_count(0)

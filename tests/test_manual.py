"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from companion.rulebook import FORMATS, NOTICE

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("benchmarks/*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def test_the_engine_example_runs():
    (example,) = re.findall(r"```python\n(.*?)```", text_of(ROOT / "docs/architecture.md"), re.S)
    names = {}
    exec(example, names)
    assert names["game"].board.creatures["c0-1"].at == "D3"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', text_of(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.M)
            slugs = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
            assert anchor in slugs or f'id="{anchor}"' in text_of(target), link


def test_the_readme_has_the_notice_the_credits_and_every_page():
    readme = " ".join(text_of(ROOT / "README.md").split())
    assert NOTICE in readme
    assert all(FORMATS[key].credit in readme for key in ("tower", "frontier"))
    assert all(f"(docs/{page.name})" in readme for page in ROOT.glob("docs/*.md"))

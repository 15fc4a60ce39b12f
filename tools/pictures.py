"""Draw the manual's pictures from seed 7. It needs Chromium and poppler's pdftoppm."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from sectorsmith import export, roll_sector

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
LETTER = "F"
ATLAS_VIEW = "#world=0,0:1616&view=13.5,15.4,92"


def save(image: Image.Image, name: str, width: int) -> None:
    scaled = image.convert("RGB").resize(
        (width, image.height * width // image.width), Image.Resampling.LANCZOS
    )
    scaled.save(PICTURES / name, optimize=True)


def atlas(out: Path) -> Image.Image:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 1000})
        page.goto((out / "index.html").as_uri() + ATLAS_VIEW, wait_until="networkidle")
        page.screenshot(path=out / "atlas.png")
    return Image.open(out / "atlas.png")


def editor(out: Path) -> Image.Image:
    sys.path.insert(0, str(Path(__file__).parent.parent))
    from tests.editor.driving import Editor, serving

    (file := out / "campaign.toml").write_text('name = "The Long Dark"\nseed = 7\n', encoding="utf-8")
    with sync_playwright() as playwright, serving(file) as (address, _):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = Editor(browser, address, ATLAS_VIEW.removeprefix("#"), (1280, 860))
        tab.type("name", "Tessaly")
        tab.type("secret", "The harbour master sells the convoy's dates to the Laran Mandate.")
        tab.settle()
        tab.page.screenshot(path=out / "editor.png")
    return Image.open(out / "editor.png")


def spread(out: Path, title: str) -> Image.Image:
    pages = PdfReader(out / "atlas.pdf").pages
    left = next(number for number, page in enumerate(pages, 1) if title in page.extract_text())
    command = ["pdftoppm", "-png", "-r", "110", "-f", str(left), "-l", str(left + 1)]
    subprocess.run([*command, out / "atlas.pdf", out / "page"], check=True)
    first, second = map(Image.open, sorted(out.glob("page*.png")))
    both = Image.new("RGB", (first.width + second.width, first.height))
    both.paste(first)
    both.paste(second, (first.width, 0))
    return both


def guide_pictures(folder: Path) -> None:
    """Draw those of the guide, each from the campaign file as it stands by that chapter."""

    def draw(chapter: int, *arguments: str) -> None:
        pages = sorted((PICTURES.parent / "guide").glob("*.md"))[:chapter]
        text = "".join(page.read_text(encoding="utf-8") for page in pages)
        entries = "".join(re.findall(r"(?s)```toml\n(.*?)```", text)) or "seed = 7"
        (folder / "campaign.toml").write_text(entries, encoding="utf-8")
        subprocess.run([sys.executable, "-m", "sectorsmith", *arguments], cwd=folder, check=True)

    draw(1, "surface", "Nova Brumus", "--out", "surface.png")
    save(Image.open(folder / "surface.png"), "surface.png", 1400)
    draw(3, "generate", "--edition", "player", "--format", "png", "--out", "players")
    save(Image.open(folder / "players" / "veil" / "png" / f"{LETTER}.png"), "players.png", 640)
    draw(4, "handout", "1214", "--week", "1", "--edition", "player", "--out", "handout.pdf")
    page = ["pdftoppm", "-png", "-singlefile", "-r", "100", "-f", "2", "handout.pdf", "handout"]
    subprocess.run(page, cwd=folder, check=True)
    save(Image.open(folder / "handout.png"), "handout.png", 640)


def main() -> None:
    if missing := [program for program in ("chromium", "pdftoppm") if not shutil.which(program)]:
        sys.exit(f"Install {' and '.join(missing)} first.")
    PICTURES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        guide_pictures(Path(folder))
    sector = roll_sector(7)
    with TemporaryDirectory() as folder:
        export(sector, out := Path(folder), ["html", "pdf", "png"])
        save(Image.open(out / sector.slug / "png" / f"{LETTER}.png"), "subsector.png", 640)
        save(Image.open(out / sector.slug / "png" / f"{sector.slug}.png"), "sector.png", 900)
        save(atlas(out), "atlas.png", 1280)
        save(editor(out), "editor.png", 1280)
        save(spread(out, f"Subsector {LETTER} of"), "book.png", 1500)


if __name__ == "__main__":
    main()

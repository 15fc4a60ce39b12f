"""The map, used as a reader would use it."""

import re

import pytest
from playwright.sync_api import expect

from pipeline import hexes
from pipeline.uwp import EHEX
from tests.browser import chromium  # noqa: F401
from tests.site.sites import PHONE, on_desk_and_phone, visiting

pytestmark = pytest.mark.slow

LODZ = hexes.parse_position("0304")


def beside_lodz(worlds):
    return next(worlds[position] for position in hexes.within(LODZ, 2)[1:] if position in worlds)


def is_lit(visit, position):
    """Whether the veil over the map has a hole a little to the left of a hex's middle."""
    x, y = visit.pixel_of(position)
    opacity = visit.page.locator("#highlights").evaluate(
        """(canvas, [x, y]) => new Promise(requestAnimationFrame).then(() => {
            const box = canvas.getBoundingClientRect();
            const copy = new OffscreenCanvas(1, 1).getContext("2d");
            copy.drawImage(canvas, Math.round(box.x - x), Math.round(box.y - y));
            return copy.getImageData(0, 0, 1, 1).data[3];
        })""",
        [x - visit.view[2] / 5, y],
    )
    return opacity < 80


@on_desk_and_phone
def test_search_click_and_back(visit, worlds):
    page, title = visit.open(), visit.page.locator("#place h2")
    page.get_by_label("Search by name or hex").fill("LODZ")
    page.get_by_role("option", name="Łódź").click()
    expect(title).to_have_text("Łódź")
    expect(page.locator(".diagram svg")).to_contain_text("The system of Łódź")
    expect(page.locator("#tiles .layer-names").get_by_text("ŁÓDŹ")).to_be_in_viewport()

    other = beside_lodz(worlds)
    visit.choose(*visit.pixel_of(other.place))
    expect(title).to_have_text(other.name)
    assert visit.state["world"] == other.address
    assert page.title() == f"{other.name} · The Long Dark"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.go_back()
    expect(title).to_have_text("Łódź")
    page.go_back()
    expect(title).to_have_text("The Long Dark")
    page.go_forward()
    expect(title).to_have_text("Łódź")


def test_search_finds_hexes_subsectors_and_nothing(visit, sectors):
    page, far = visit.open(), sectors[0].systems[0]
    field = page.get_by_label("Search by name or hex")
    subsector = sectors[1].subsectors["B"]
    for typed, found in ((far.hex, far.name), ("0,0:0304", "Łódź"), (subsector, subsector)):
        page.keyboard.press("/")
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        expect(page.locator("#place h2")).to_have_text(found)
    field.fill("zzzz")
    expect(page.locator("#search-options")).to_have_text("Nothing on the chart matches.")


@on_desk_and_phone
def test_a_deep_link_opens_a_world_and_its_range_across_sectors(visit, worlds):
    page = visit.open("index.html#world=0,0:0304&range=4")
    expect(page.locator("#place h2")).to_have_text("Łódź")
    expect(page.locator("#place h2")).to_be_in_viewport()
    reached = [each for position, each in worlds.items() if 0 < hexes.distance(position, LODZ) <= 4]
    assert any(each.place[0] < 0 for each in reached)
    listed = page.locator("#in-range li span").all_text_contents()
    assert sorted(listed) == sorted(each.name for each in reached)
    assert is_lit(visit, (LODZ[0] + 4, LODZ[1]))
    assert not is_lit(visit, (LODZ[0] + 5, LODZ[1]))

    page.locator("#place").get_by_role("radio", name="Off").check()
    expect(page.locator("#in-range")).to_be_empty()
    assert "range" not in visit.state


@on_desk_and_phone
def test_filters_narrow_the_list_and_light_the_map(visit, worlds):
    page = visit.open("index.html#area=0,0:A")
    page.get_by_role("tab", name="Filter").click()
    left = list(worlds.values())

    def narrowed_to(test):
        nonlocal left
        before, left = len(left), list(filter(test, left))
        assert 0 < len(left) < before
        expect(page.locator("#matches li > a > span")).to_have_count(len(left))
        assert sorted(page.locator("#matches li > a > span").all_text_contents()) == sorted(
            each.name for each in left
        )

    for port in "BCD":
        page.locator(f"[name=port][value={port}]").check()
    narrowed_to(lambda each: each.uwp[0] in "BCD")
    for position in hexes.within(hexes.parse_position("0405"), 1):
        assert is_lit(visit, position) == (worlds.get(position) in left)
    page.locator("[name=star][value=M]").check()
    narrowed_to(lambda each: re.match(r"M\d", each.stars[0].type))
    page.get_by_label("Lowest tech level").select_option("6")
    page.get_by_label("Highest tech level").select_option("10")
    narrowed_to(lambda each: 6 <= EHEX.index(each.uwp[8]) <= 10)
    page.locator("[name=code][value=Ni]").check()
    narrowed_to(lambda each: "Ni" in each.trade_codes)

    page.reload()
    expect(page.locator("#matches li")).to_have_count(len(left))
    expect(page.locator("[name=code][value=Ni]")).to_be_checked()
    page.get_by_role("button", name="Clear", exact=True).click()
    expect(page.locator("#matches li")).to_have_count(0)


def test_a_politys_page_and_a_finding_lead_to_their_worlds_on_the_map(visit, sectors, worlds):
    polity = max(sectors[1].polities, key=lambda each: len(each.hexes))
    members = sorted(each.name for each in worlds.values() if each.allegiance == polity.code)
    page = visit.open("atlas.site/polities.html")
    page.get_by_role("link", name=polity.name).click()
    expect(page.locator("h1")).to_have_text(polity.name)
    assert sorted(page.locator("tbody th a").all_text_contents()) == members
    page.get_by_role("link", name="Show on the map").click()
    expect(page.locator("#matches li")).to_have_count(len(members))

    page.get_by_role("link", name="Findings").click()
    first = page.locator("#mains tbody tr").first
    name, size = first.locator("th").inner_text(), int(first.locator(".number").inner_text())
    first.get_by_role("link", name=name).click()
    expect(page.locator("#place h2")).to_have_text(f"The {name} main")
    expect(page.locator("#place li")).to_have_count(min(size, 100))


def test_the_mouse_pans_and_the_wheel_zooms_round_the_pointer(visit):
    page = visit.open("index.html#view=3,4,30")
    assert page.locator("#tiles svg").count() == 0
    page.mouse.move(400, 400)
    page.mouse.down()
    page.mouse.move(340, 370, steps=3)
    page.mouse.up()
    assert visit.view == pytest.approx((5, 5, 30))
    assert "world" not in visit.state

    held = visit.pixel_of(LODZ)
    page.mouse.move(*held)
    for _ in range(3):
        page.mouse.wheel(0, -200)
    expect(page.locator("#tiles .layer-uwps").get_by_text("A867949-C")).to_be_visible()
    assert visit.pixel_of(LODZ) == pytest.approx(held, abs=4)
    drawn = page.locator("#tiles .layer-hex-numbers").get_by_text("0304").bounding_box()
    assert drawn["x"] + drawn["width"] / 2 == pytest.approx(held[0], abs=4)


def test_the_keyboard_does_it_all(chromium, site):  # noqa: F811
    with visiting(chromium, site, reduced_motion="no-preference") as visit:
        page = visit.open("index.html#view=0.73,2,60")
        page.locator("#map").focus()
        for key in ("ArrowRight", "ArrowDown", "+"):
            page.keyboard.press(key)
        page.wait_for_url(re.compile("view=1.73,3,108$"))
        page.keyboard.press("Enter")
        expect(page.locator("#place h2")).to_have_text("Łódź")
        page.locator(".diagram").press("Enter")
        expect(page.get_by_role("dialog", name="System diagram")).to_be_visible()
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(page.locator("#place h2")).to_have_text("Łódź")
        page.keyboard.press("Escape")
        expect(page.locator("#place h2")).to_have_text("The Long Dark")
        page.get_by_role("tab", name="Place").press("ArrowRight")
        expect(page.get_by_role("tabpanel", name="Filter")).to_be_visible()


def test_two_fingers_pinch_and_one_drags(chromium, site):  # noqa: F811
    with visiting(chromium, site, PHONE) as visit:
        page = visit.open("index.html#view=3,4,30")
        box = page.locator("#map").bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        screen = page.context.new_cdp_session(page)

        def gesture(before, after):
            for kind, offsets in (("touchStart", before), ("touchMove", after), ("touchEnd", ())):
                points = [{"x": x + offset, "y": y, "id": finger} for finger, offset in enumerate(offsets)]
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        gesture((-40, 40), (-80, 80))
        page.wait_for_url(re.compile("view=3,4,60$"))
        gesture((0,), (-60,))
        page.wait_for_url(re.compile("view=4,4,60$"))
        assert "world" not in visit.state


def test_layers_switch_off_near_and_far(visit):
    page = visit.open("index.html#area=0,0:A&tab=layers")
    names = page.locator("#tiles .layer-names").get_by_text("ŁÓDŹ")
    expect(names).to_be_visible()
    page.get_by_label("World names").uncheck()
    expect(names).to_be_hidden()
    page.go_back()
    expect(names).to_be_visible()

    page.get_by_label("Show the whole chart").click()
    expect(page.locator("#tiles svg")).to_have_count(0)
    picture = "() => document.getElementById('ground').toDataURL()"
    with_borders = visit.settled().evaluate(picture)
    page.get_by_label("Borders").uncheck()
    page.wait_for_function(f"(before) => ({picture})() !== before", arg=with_borders)


def test_a_mistyped_address_is_explained_or_ignored(visit):
    hash = "world=9,9:0101&range=99&view=a,b&area=x:y&finding=main-999&hide=}&tab=x&jump=0&from=0000&sort=x"
    page = visit.open(f"index.html#{hash}")
    expect(page.locator("#place")).to_contain_text("This chart has no system at 9,9:0101.")
    expect(page.locator("#route-cost")).to_have_text("This chart has no system at 0000.")
    page.wait_for_url(re.compile(r"view=[-\d.,]+$"))

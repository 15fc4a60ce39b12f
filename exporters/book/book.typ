// The book: its order, its front and its back. Odd pages are on the right.
#import "style.typ": *
#import "pages.typ": *
#import "chapter.typ": chapter, has-entry
#import "voyage.typ": voyage-pages
#import "history.typ": powers

#let sectors = book.chapters.map(name => json(name))
#let several = book.overview != none
#let edition = if book.referee { "Referee's edition" } else { "Player's edition" }

#show: printed.with(book.title, book.paper)
#set page(margin: margins, footer: footer(none))
#set columns(gutter: 20pt)

// The cover.
#page(fill: theme.paper, margin: 0pt, footer: none, {
  set text(fill: theme.ink)
  let art = book.paper.width * 0.96pt
  if book.cover != none {
    place(top + center, dy: 38%, box(width: art, height: art * 1.5, align(top, image(book.cover, width: art))))
  }
  place(top, block(width: 100%, height: 33%, inset: (x: 56pt), align(bottom, {
    text(size: 13pt, caps(("Atlas", book.volume).filter(each => each != none).join(" · "), fill: theme.accent))
    block(above: 16pt, below: 20pt, par(leading: 0.42em, fitted(book.cover-title, weight: 600)))
    text(size: 12pt, fill: theme.soft)[#edition · #book.extent]
  })))
})

#page(footer: none, align(bottom, block(width: 62%, {
  set par(spacing: 1.1em)
  par[#bold(book.title) \ #edition]
  par[
    Each subsector's map faces its table of worlds. On a screen, choose the two-page view with a separate
    cover. On paper, print on both sides. The maps are drawings: zoom in as far as you like.
  ]
  if book.referee {
    for-the-referee(name: "Not for players", (key: "secret", paragraphs: (
      "Hooks and secrets are marked like this. The maps and tables also mark all else that the players cannot see.",
    )))
  }
  par(quiet[Made with Sectorsmith. Set in IBM Plex Sans.])
})))

#part("Contents", columns: if several { 2 } else { 1 }, outlined: false, {
  set text(size: if several { 8.5pt } else { 10.5pt })
  set outline.entry(fill: repeat(gap: 0.3em, quiet[.]))
  show outline.entry: set block(above: 0.9em)
  show outline.entry.where(level: 1): set block(above: 1.7em)
  show outline.entry.where(level: 1): bold
  outline(title: none, depth: 2, indent: 1.2em)
})

#if several {
  turn-to-left-page
  map-page(book.overview, bookmark("Overview"))
  part("Sectors", columns: 1, outlined: false, lead: book.volume, table(
    columns: (1fr, 70pt, 60pt, 80pt, 50pt), align: (left, right, right, right, right), stroke: none,
    inset: (x: 4pt, y: 7pt), fill: (_, y) => if y > 0 and calc.even(y) { stripe },
    ..("Sector", "At", "Systems", "Population", "Page").map(bold),
    table.hline(stroke: 0.6pt + ink),
    ..sectors.map(sector => {
      let items = sector.items.map(item => (item.label, item.text)).to-dict()
      (bold(size: 10pt, sector.name), sector.at, items.Systems, items.at("Population", default: ""), page-of(sector.id))
    }).flatten(),
  ))
}

#for sector in sectors { chapter(sector) }

#if book.voyage != none { voyage-pages(book.voyage) }

#if book.polities != () {
  part("Polities", lead: "Figures count only the worlds in this book.", for polity in book.polities {
    block(breakable: polity.subsectors.len() > 60, below: 16pt, {
      block(width: 100%, below: 6pt, inset: (bottom: 4pt), stroke: (bottom: hairline), grid(
        columns: (auto, 1fr, auto), column-gutter: 5pt,
        swatch(polity.colour), bold(size: 10pt, polity.name), quiet(size: 10pt, polity.code),
      ))
      let found = polity.subsectors.map(((name, id)) => [#name~#quiet[p.~#page-of(id)]]).join(", ")
      item-list(labels: 70pt, polity.items + if found != none { ((label: "Subsectors", text: found),) })
    })
  })
}

#powers(book.powers)

#let named = ()
#for sector in sectors {
  for subsector in sector.subsectors {
    for world in subsector.worlds.filter(world => world.name != none) {
      named.push((
        filed-as: world.filed-as, name: world.name, hex: if several { sector.at + ":" } + world.hex,
        table: subsector.id + "-table", entry: if has-entry(world) { sector.id + "-" + world.hex },
      ))
    }
  }
}

#if named != () {
  let lead = "After each name come its hex, the page of its table and, in italics, that of its gazetteer entry."
  part("Index of worlds", lead: lead, columns: 3, {
    set text(size: 7.5pt)
    set par(hanging-indent: 1em, spacing: 0.58em)
    let width = if several { 2.7em } else { 2em }
    let page-link(id) = box(width: width, align(right, page-of(id)))
    let initial = none
    for world in named.sorted(key: world => world.filed-as) {
      let first = upper(world.filed-as.clusters().at(0, default: "#"))
      if first.contains(regex("\\d")) { first = "#" }
      if first != initial {
        initial = first
        block(above: 1.5em, below: 0.7em, sticky: true, bold(size: 10pt, first))
      }
      par({
        world.name
        [ ]
        quiet(world.hex)
        h(1fr)
        page-link(world.table)
        if world.entry == none { h(width) } else { emph(page-link(world.entry)) }
      })
    }
  })
}

#part("Key to the UWP", {
  let names = book.key.slice(0, 8).map(section => section.heading)
  place(top, scope: "parent", float: true, clearance: 14pt, {
    grid(
      columns: (1fr,) * 8, align: center, inset: (y: 5pt), fill: stripe,
      .."A867949C".clusters().map(digit => pad(top: 4pt, bold(size: 18pt, digit))),
      ..names.map(name => pad(bottom: 3pt, quiet(size: 7.5pt, name))),
    )
    par[
      A Universal World Profile, such as A867949-C, gives eight facts about a main world. After 9 the digits go on
      with A for 10, B for 11 and so on, leaving out I and O. A question mark is a digit that is not known.
      PBG is three more: the first figure of the population, then the system's belts and its gas giants.
    ]
  })
  set text(size: 7.8pt)
  // The longest table goes last, where it has a column to itself.
  for section in book.key.sorted(key: section => int(section.key == "trade_codes")) {
    block(breakable: false, below: 1.6em, {
      subhead(section.heading)
      let widths = (3.6em,) + (auto,) * (section.table.columns.len() - 2) + (1fr,)
      table(
        columns: widths, stroke: none, inset: (x: 0.35em, y: 0.33em), fill: (_, y) => if calc.odd(y) { stripe },
        ..section.table.rows.map(((code, ..rest)) => (bold(code.text), ..rest.map(cell => cell.text))).flatten(),
      )
    })
  }
})

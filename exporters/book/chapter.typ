// One sector's pages. Each map is on a left-hand page, and what faces it is exactly one page long.
#import "style.typ": *
#import "pages.typ": *
#import "history.typ": sector-past, world-past
#import "surface.typ": globe, place-pages

#let has-entry(world) = world.prose != () or world.lines != () or world.past != none

#let summary(sector) = page(footer: footer(sector.short-name), {
  caps("Sector " + sector.at)
  block(above: 10pt, below: 22pt, fitted(sector.title, weight: 600))
  grid(
    columns: (1fr,) * 4, row-gutter: 6pt,
    ..sector.items.map(item => stack(spacing: 6pt, caps(item.label), text(size: 14pt, item.text))),
  )
  v(12pt)
  subhead("Subsectors")
  let charted = sector.subsectors.map(each => (each.letter, each)).to-dict()
  grid(
    columns: (1fr,) * 4, rows: 74pt, gutter: 3pt,
    .."ABCDEFGHIJKLMNOP".clusters().map(letter => {
      let each = charted.at(letter, default: none)
      if each == none { return grid.cell(inset: 7pt, stroke: hairline, quiet[#letter #h(0.5em) _Uncharted_]) }
      grid.cell(inset: 7pt, fill: stripe, link(label(each.id), block(width: 100%, height: 100%, {
        quiet(letter)
        place(bottom, stack(
          spacing: 6pt, fitted(each.short-name, weight: 600), quiet[#each.count #h(1fr) p.~#page-of(each.id)],
        ))
      })))
    }),
  )
  if sector.polities != () {
    v(12pt)
    subhead("Polities, and their systems here")
    let rows = sector.polities.map(((colour, name, count)) => [#swatch(colour) #h(2pt) #fitted(name) #h(1fr) #count])
    grid(
      columns: (1fr, 1fr), column-gutter: 24pt,
      ..rows.chunks(calc.ceil(rows.len() / 2)).map(half => pad(top: 3pt, stack(spacing: 7pt, ..half))),
    )
    if sector.more-polities > 0 { quiet[And #sector.more-polities more: see Polities.] }
  }
})

#let world-row(entries, world) = {
  let (hex, name, uwp, bases, codes, zone, ..rest) = entries
  (
    fitted(hex, fill: if world.hidden { warning } else { soft })
      + if world.hidden { text(size: hex.size * 1pt, fill: warning, "†") },
    fitted(name, weight: 600) + if world.capital { box(width: 0pt, fitted((..name, text: "*"))) },
    ..(uwp, bases, codes).map(fitted),
    fitted(zone, ..if zone.text == "Red" { (fill: warning, weight: 600) }),
    ..rest.map(fitted),
  )
}

// Python has sized the rows for this page. Nothing here is in the flow, so nothing can spill on to another.
#let world-table(running, subsector) = {
  let (columns, row_height, padding, rows) = subsector.table
  let worlds = subsector.worlds
  let notes = (
    if worlds.any(world => world.capital) [\* Capital],
    if worlds.any(world => world.hidden) { text(fill: warning)[† Hidden from the players] },
    if worlds.any(world => world.secret-base) { text(fill: warning, "[ ] Secret base") },
  ).filter(note => note != none)
  page(footer: footer(running), {
    [#metadata(none)#label(subsector.id + "-table")]
    place(top, fitted(subsector.title, weight: 600))
    place(top, dy: 24pt, block(width: 100%, quiet({
      [Subsector #subsector.letter · #subsector.summary]
      if worlds.any(has-entry) [ · Gazetteer, p.~#page-of(subsector.id + "-gazetteer")]
      h(1fr)
      notes.join(h(1em))
    })))
    let head = 15pt
    set par(leading: 0.4em)
    if rows != () {
      place(top, dy: book.margins.table_head * 1pt - head, block(breakable: false, table(
        columns: columns.map(((_, width)) => width * 1pt), rows: (head, row_height * 1pt),
        align: horizon, inset: (left: padding * 1pt, rest: 0pt), stroke: none,
        fill: (_, y) => if y > 0 and calc.even(y) { stripe },
        ..columns.map(((heading, _)) => text(size: 7.5pt, weight: 600, heading)),
        table.hline(stroke: 0.6pt + ink),
        ..rows.zip(worlds).map(((entries, world)) => world-row(entries, world)).flatten(),
        table.hline(stroke: hairline),
      )))
    }
  })
}

#let is-long(world) = world.past != none or {
  let paragraphs = world.prose.map(section => section.paragraphs).flatten()
  (paragraphs + world.lines.map(line => line.text)).map(words => words.len() + 50).sum() > 1200
}

// typst hashes the arguments of every call, so this takes an id and not the whole sector.
#let entry(id, world, map) = block(above: 1.7em, breakable: is-long(world), {
  block(below: 0.65em, sticky: true, {
    [#metadata(none)#label(id + "-" + world.hex)]
    bold(size: 9pt, if world.name == none { world.hex } else { world.name })
    h(1fr)
    [ ]
    box(quiet((world.hex, world.uwp).filter(each => each != none).join(" · ")))
  })
  for (number, section) in world.prose.enumerate() {
    if number == 0 and section.key == "description" and world.globe != none {
      grid(columns: (1fr, auto), column-gutter: 7pt, section.paragraphs.join(" "), globe(world.globe, 54pt))
    } else if section.referee_only {
      for-the-referee(section, name: section.key)
    } else if section.key == "note" {
      caps("Note") + h(0.5em) + section.paragraphs.join(parbreak())
      parbreak()
    } else {
      par(section.paragraphs.join(" "))
    }
  }
  for line in world.lines { par(quiet(size: 7.5pt, bold(line.label) + " " + line.text)) }
  world-past(world.past)
  if map != none { par(quiet(size: 7.5pt)[#bold[Map] p.~#page-of(map.id)]) }
})

#let subsector-at-hand = context {
  let headings = query(heading.where(level: 3).before(here()))
  if headings != () [Gazetteer of subsector #headings.last().body.text.first()]
}

#let gazetteer(sector) = part(
  "Gazetteer", level: 2, lead: sector.name, running: [#sector.short-name · #subsector-at-hand],
  {
    set text(size: 8pt)
    set par(spacing: 0.7em, linebreaks: "simple")
    for subsector in sector.subsectors.filter(each => each.worlds.any(has-entry)) {
      block(width: 100%, above: 2.4em, sticky: true, inset: (bottom: 5pt), stroke: (bottom: 0.6pt + ink), {
        show heading: set text(size: 12pt, weight: 600)
        [#heading(level: 3, subsector.letter + " · " + subsector.name)#label(subsector.id + "-gazetteer")]
      })
      for world in subsector.worlds.filter(has-entry) {
        entry(sector.id, world, subsector.mapped.find(each => each.hex == world.hex))
      }
    }
  },
)

// A world's map is wide, so it lies on its side, facing the world's globe.
#let world-pages(running, world, is-first) = {
  turn-to-left-page
  page(fill: theme.paper, margin: (rest: 14pt, inside: 26pt), footer: none, {
    if is-first { bookmark("World maps", level: 2) }
    bookmark(world.title, level: 3, id: world.id)
    layout(room => rotate(-90deg, reflow: true, image(world.map, width: room.height, height: room.width, fit: "contain")))
  })
  place-pages(world, footer: footer(running))
}

#let chapter(sector) = {
  turn-to-left-page
  map-page(sector.map, bookmark(sector.name, id: sector.id))
  summary(sector)
  for subsector in sector.subsectors {
    map-page(subsector.map, bookmark(subsector.letter + " · " + subsector.name, level: 2, id: subsector.id))
    world-table(sector.short-name, subsector)
  }
  sector-past(sector.past, sector.name, sector.short-name)
  if sector.subsectors.any(each => each.worlds.any(has-entry)) { gazetteer(sector) }
  for (number, world) in sector.subsectors.map(each => each.mapped).flatten().enumerate() {
    world-pages(sector.short-name, world, number == 0)
  }
}

// A handout: the jump map over a list of its worlds, then one page for each.
#import "style.typ": *
#import "surface.typ": globe

#let handout = json("main.json")
#let margin = (x: 38pt, top: 36pt, bottom: 44pt)
#let room = (
  width: handout.paper.width * 1pt - 2 * margin.x,
  height: handout.paper.height * 1pt - margin.top - margin.bottom,
)
// A diagram starts with the world's name, which the page already has. This is that strip's share of its width.
#let diagram-heading = 72 / 900
// Each is a size of type, and the least scale of the diagram that is worth keeping it for.
#let sizes = ((8pt, 1), (7.5pt, 1), (7pt, 0.9), (6.5pt, 0.75), (6pt, 0.55), (5.5pt, 0.35))

#show: printed.with(handout.title, handout.paper)
#let running = (handout.running, if handout.referee { text(fill: warning, "Referee's edition") })
#set page(margin: margin, footer: context quiet(size: 7.5pt, {
  running.filter(each => each != none).join(" · ")
  h(1fr)
  str(here().page())
}))

// Python has measured the columns, in ems. They share any spare width, and the type shrinks if there is none.
#let dossier-table(columns, rows, width) = context {
  let ems = columns.map(column => column.ems + 0.8).sum()
  let size = calc.min(text.size, width / ems)
  let spare = (width - ems * size) / calc.max(1, columns.len() - 1)
  set text(size: size)
  grid(
    columns: columns.enumerate().map(((at, column)) => (column.ems + 0.8) * size + spare * int(at > 0)),
    rows: 1.28 * size, inset: (at, _) => (left: 0.39 * size + spare * int(at > 0), right: 0.39 * size),
    align: columns.map(column => horizon + if column.figures { right } else { left }),
    fill: (_, y) => if calc.odd(y) { stripe },
    ..columns.map(column => quiet(column.heading)),
    ..rows.flatten(),
  )
}

#let section(each, width) = {
  subhead(each.heading, aside: each.aside)
  if each.items != () { item-list(each.items, labels: 8.6em) }
  for words in each.paragraphs { par(words) }
  if each.rows != () { block(above: if each.items == () { 0em } else { 0.9em }, dossier-table(each.columns, each.rows, width)) }
}

#let introduction(world) = {
  grid(
    columns: (1fr, auto), column-gutter: 12pt, row-gutter: 8pt, align: (left + bottom, right + bottom),
    bold(size: if world.title.clusters().len() > 40 { 11pt } else { 20pt }, world.title), [],
    quiet(size: 9.5pt, world.subtitle), text(size: 9.5pt, world.distance),
  )
  v(10pt, weak: true)
  set text(size: 8.5pt)
  for each in world.sections {
    if each.key == "description" { par(each.paragraphs.join(" ")) }
    if each.key == "note" { caps("Note") + h(0.5em) + each.paragraphs.join(parbreak()) + parbreak() }
  }
}

#let above-diagram(world) = if world.globe == none { introduction(world) } else {
  grid(columns: (auto, 1fr), column-gutter: 12pt, globe(world.globe, 72pt), introduction(world))
}

#let below-diagram(world) = {
  let all(keys, width) = for each in world.sections.filter(each => each.key in keys) { section(each, width) }
  let (narrow, gutter) = (0.44 * room.width, 16pt)
  let wide = room.width - narrow - gutter
  let (across, on-left) = (("stars", "orbits"), ("profile", "society", "zones", "oddities"))
  let placed = across + on-left + ("description", "note")
  let on-right = world.sections.filter(each => not each.referee_only and each.key not in placed)
  all(across, room.width)
  block(above: 1.35em, grid(
    columns: (narrow, wide), column-gutter: gutter,
    all(on-left, narrow), all(on-right.map(each => each.key), wide),
  ))
  v(1.2em, weak: true)
  for each in world.sections.filter(each => each.referee_only) { for-the-referee(each) }
}

// The largest type that leaves the diagram its room. Only a very long note runs on to a second page.
#let world-page(world) = page(context {
  bookmark(world.title, id: world.id)
  let drawing = image(world.diagram, width: room.width)
  let strip = room.width * diagram-heading
  let whole = measure(drawing).height
  let gap = 10pt
  let (above, below) = (above-diagram(world), below-diagram(world))
  let (chosen, zoom) = (7.5pt, calc.min(1, 0.5 * room.height / whole))
  let taken-per-point = 0
  for (size, least) in sizes {
    let most = room.height - least * (whole - strip) - 2 * gap - 2pt
    // Measuring is slow, so skip a size that the last measurement rules out.
    if taken-per-point * size * 0.92 > most { continue }
    let taken = (above, below).map(part => measure(text(size: size, block(part)), width: room.width).height).sum()
    taken-per-point = taken / size
    if taken <= most {
      (chosen, zoom) = (size, calc.min(1, least + (most - taken) / (whole - strip)))
      break
    }
  }
  set text(size: chosen)
  block(above)
  align(center, block(
    width: room.width * zoom, height: (whole - strip) * zoom, spacing: gap, clip: true, breakable: false,
    place(top, dy: -strip * zoom, image(world.diagram, width: 100%, height: whole * zoom)),
  ))
  block(below)
})

#let listed(worlds) = {
  let lines = worlds.map(world => box(height: 6pt, grid(
    columns: (23pt, 1fr, 8pt, 16pt), align: (left + bottom, left + bottom, right + bottom, right + bottom),
    quiet(world.hex), fitted(world.short-name), quiet(str(world.parsecs)), bold(page-of(world.id)),
  )))
  set text(size: 8pt)
  grid(
    columns: (1fr,) * 4, column-gutter: 14pt,
    ..lines.chunks(calc.ceil(lines.len() / 4)).map(column => stack(spacing: 4.2pt, ..column)),
  )
}

#page({
  bookmark(handout.title)
  block(height: 1fr, image(handout.map, width: 100%, height: 100%, fit: "contain"))
  if handout.worlds != () {
    subhead("Worlds in reach", aside: "Hex, name, parsecs and page")
    listed(handout.worlds)
  }
})

#for world in handout.worlds { world-page(world) }

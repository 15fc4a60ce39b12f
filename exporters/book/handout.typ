// A handout: the jump map and its worlds, then each world's pages. The table of haggling ends the first one's.
// No type is under 8 points.
#import "style.typ": ink, stripe, warning, printed, bold, quiet, fitted, bookmark, page-of, item-list
#import "surface.typ": globe

#let handout = json("main.json")
#let small = 8pt
#let gutter = 16pt

#show: printed.with(handout.title, handout.paper)
#let footer(name) = context quiet(size: small, {
  let edition = if handout.referee { text(fill: warning, "Referee's edition") }
  (name, handout.running, handout.week, edition).filter(each => each != none).join(" · ")
  h(1fr)
  str(here().page())
})
#set page(margin: (x: handout.margin * 1pt, top: 36pt, bottom: 44pt), footer: footer(none))

#let capitals(words, fill: ink) = text(size: small, weight: 600, tracking: 0.05em, fill: fill, upper(words))
#let subhead(words, aside: none) = block(
  width: 100%, above: 1.35em, below: 0.6em, sticky: true, inset: (bottom: 0.35em), stroke: (bottom: 0.6pt + ink),
  capitals(words) + if aside != none { h(1fr) + quiet(size: small, aside) },
)

#let striped(section) = {
  set text(size: small)
  // One column of words takes up the spare width. With several, or none, all the columns share it.
  let words = section.figures.filter(each => not each).len()
  let stretched = section.figures.map(is-figure => if words == 1 and not is-figure { 1fr } else { auto })
  let padded(width) = table(
    columns: stretched, stroke: none, fill: (_, y) => if calc.odd(y) { stripe },
    inset: (x, _) => (y: 2.2pt, left: 3pt + width * int(x > 0), right: 3pt),
    align: section.figures.map(is-figure => if is-figure { right } else { left }),
    table.header(..section.table.columns.map(quiet)),
    ..section.table.rows.flatten().map(cell => cell.text),
  )
  if words == 1 { padded(0pt) } else {
    layout(room => padded(calc.max(0pt, room.width - measure(padded(0pt)).width - 1pt) / (stretched.len() - 1)))
  }
}

// A long table is cut in two, and its halves stand side by side.
#let halved(section) = {
  let halves = section.table.rows.chunks(calc.ceil(section.table.rows.len() / 2))
  let half(rows) = striped((..section, table: (..section.table, rows: rows)))
  grid(columns: (1fr, 1fr), column-gutter: gutter, ..halves.map(half))
}

#let contents(section) = {
  if section.table == none { for words in section.paragraphs { par(words) } }
  if section.items != () {
    let is-numbered = section.items.all(item => item.label.match(regex("^[0-9–]+$")) != none)
    block(item-list(section.items, labels: if is-numbered or section.key.starts-with("patron") { auto } else { 8.6em }))
  }
  if section.table != none {
    let is-long = section.key == "selling" and section.table.rows.len() > 6
    block(breakable: section.table.rows.len() > 20, sticky: section.paragraphs != (), if is-long { halved(section) } else { striped(section) })
    for words in section.paragraphs { par(quiet(size: small, words)) }
  }
}

// What is the referee's is marked by a bar and a label as well as by colour, for a printer that has none.
#let shown(section) = if section.referee_only {
  block(
    width: 100%, above: 1.35em, inset: (left: 0.7em, y: 0.2em),
    stroke: (left: if section.key == "secret" { 2.4pt } else { 1pt } + warning),
    {
      block(sticky: true, capitals(section.heading, fill: warning))
      contents(section)
    },
  )
} else {
  subhead(section.heading)
  contents(section)
}

#let side-by-side(..parts) = {
  let filled = parts.pos().filter(part => part != none)
  if filled.len() < 2 { return filled.join() }
  block(above: 1.35em, breakable: false, grid(columns: (1fr, 1fr), column-gutter: gutter, ..filled))
}

#let introduction(world) = {
  let words = {
    block(below: 9pt, bold(size: if world.title.clusters().len() > 40 { 11pt } else { 24pt }, world.title))
    block(below: 10pt, text(size: 9.5pt, quiet(world.subtitle) + h(1fr) + world.distance))
    set text(size: 9pt)
    for each in world.sections.filter(each => each.key == "description") { par(each.paragraphs.join(" ")) }
  }
  if world.globe == none { words } else {
    grid(columns: (auto, 1fr), column-gutter: gutter, align: horizon, globe(world.globe, 118pt), words)
  }
  if world.arrival.flatten() != () {
    subhead("On arrival", aside: handout.week)
    grid(columns: (1fr, 1fr), column-gutter: gutter, ..world.arrival.map(item-list.with(labels: 6.2em)))
  }
}

#let world-pages(world) = page(footer: footer(world.short-name), {
  let by-key = world.sections.map(each => (each.key, each)).to-dict()
  let all(..keys) = for key in keys.pos() { if key in by-key { shown(by-key.at(key)) } }
  let patrons = by-key.keys().filter(key => key.starts-with("patron-"))
  let outcomes = patrons.map(key => key.replace("patron", "outcomes"))
  // Each row is one column of sections, or two side by side. Any other section follows, at the full width.
  let rows = (
    (("note",),),
    (("market",), ("black-market", "outlets")),
    ..patrons.zip(outcomes).map(pair => pair.map(key => (key,))),
    (("news", "hidden-news"),),
    (("rumours", "hidden-rumours"), ("truth",)),
    (("hook", "secret", "oddities"),),
    (("ships", "hidden-ships", "traffic", "selling"),),
    (("profile", "zones"), ("society",)),
  )
  bookmark(world.title, id: world.id)
  introduction(world)
  for row in rows {
    side-by-side(..row.map(keys => all(..keys)))
  }
  all(..by-key.keys().filter(key => key != "description" and key not in rows.flatten()))
  if world.id == handout.worlds.first().id and handout.haggling != none {
    block(above: 1.35em, breakable: false, shown(handout.haggling))
  }
})

#let listed(worlds) = {
  set text(size: small)
  let cells = worlds.map(world => grid(
    columns: (23pt, 1fr, 8pt, 18pt), align: (left, left, right, right),
    quiet(world.hex), world.short-name, quiet(str(world.parsecs)), bold(page-of(world.id)),
  ))
  grid(
    columns: (1fr,) * 4, column-gutter: 14pt,
    ..cells.chunks(calc.ceil(cells.len() / 4)).map(column => stack(spacing: 4.6pt, ..column)),
  )
}

#page({
  let drawing(each) = image(each.file, width: each.width * 1pt)
  bookmark(handout.title)
  block(fitted(handout.heading, weight: 600) + h(1fr) + text(size: 12pt, [#handout.week]))
  align(center, drawing(handout.map))
  block(above: 0pt, drawing(handout.legend))
  if handout.worlds != () {
    block(above: 1.35em, breakable: false, {
      subhead("Worlds in reach", aside: "Hex, name, parsecs and page")
      listed(handout.worlds)
    })
  }
})

#for world in handout.worlds { world-pages(world) }

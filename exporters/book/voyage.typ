// The book's pages on the crew's ship and log.
#import "style.typ": *
#import "pages.typ": part

#let voyage-pages(voyage) = part("Voyage", columns: 1, lead: voyage.title + " · " + voyage.subtitle, {
  for section in voyage.sections {
    if section.referee_only {
      v(0.8em)
      for-the-referee(section)
      continue
    }
    subhead(section.heading)
    if section.items != () { item-list(section.items, labels: 80pt) }
    if section.table != none {
      table(
        columns: section.table.columns.map(column => ("World": 1fr, "Note": 3fr).at(column, default: auto)),
        stroke: none, inset: 0.45em, fill: (_, y) => if calc.odd(y) { stripe },
        table.header(..section.table.columns.map(quiet)),
        ..section.table.rows.flatten().map(cell => cell.text),
      )
    }
  }
})

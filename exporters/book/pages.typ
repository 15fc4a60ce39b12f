// The kinds of page in the book.
#import "style.typ": *

#let book = json("main.json")
#let theme = book.theme.pairs().map(((name, colour)) => (name, rgb(colour))).to-dict()
#let margins = ("top", "bottom", "inside", "outside").map(side => (side, book.margins.at(side) * 1pt)).to-dict()

#let footer(words) = context {
  set text(size: 8pt, fill: soft)
  let number = here().page()
  let parts = (bold(str(number)), words)
  if calc.odd(number) { align(right, parts.rev().join(h(1em))) } else { parts.join(h(1em)) }
}

#let turn-to-left-page = {
  set page(footer: none)
  pagebreak(to: "even", weak: true)
}

// A map on its own paper colour, out to the edges of the page.
#let map-page(drawing, marks) = page(
  fill: theme.paper, margin: (top: 16pt, bottom: 16pt, inside: 30pt, outside: 16pt), footer: none,
  {
    marks
    image(drawing.file, page: drawing.page, width: 100%, height: 100%, fit: "contain")
  },
)

// Running text in columns, under a title that spans them.
#let part(title, body, lead: none, columns: 2, running: auto, level: 1, outlined: true) = page(
  columns: columns, footer: footer(if running == auto { title } else { running }),
  {
    place(top, scope: "parent", float: true, clearance: 16pt, {
      show heading: set text(size: 20pt, weight: 600)
      heading(level: level, outlined: outlined, bookmarked: true, title)
      if lead != none { block(above: 10pt, quiet(lead)) }
    })
    body
  },
)

#let swatch(colour) = box(width: 7pt, height: 7pt, radius: 1.5pt, fill: rgb(colour), baseline: 0.5pt)

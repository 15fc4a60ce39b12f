// The pasts of a few subsectors' worlds, outside the book.
#import "style.typ": *
#import "pages.typ": *
#import "history.typ": world-past

#show: printed.with(book.title, book.paper)
#set page(margin: margins)
#set columns(gutter: 20pt)
#for (title, worlds) in book.subsectors {
  part(title, lead: book.title, {
    set text(size: 8pt)
    set par(spacing: 0.7em, linebreaks: "simple")
    for (name, hex, past) in worlds {
      block(above: 1.7em, below: 0.65em, sticky: true, bold(size: 9pt, name) + h(1fr) + quiet(hex))
      world-past(past)
    }
  })
}

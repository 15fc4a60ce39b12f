// Timelines, the diagram of relations, and the pasts of worlds and polities.
#import "style.typ": *
#import "pages.typ": *

#let anchor(id) = [#metadata(none)#label(id)]

// On its first pass typst knows of no headings or labels, and would leave out a link's words. Every later page
// would then move, and be laid out again.
#let linked(id, words) = context if query(heading.where(level: 1)) == () { words } else { link(label(id), words) }

#let sentence(pieces) = for (words, id) in pieces {
  if id == none { words } else { linked(id, underline(stroke: hairline, offset: 1.5pt, words)) }
}

#let past-sections(sections) = for section in sections {
  if section.referee_only {
    for-the-referee((..section, key: "secret"))
  } else {
    block(above: 0.9em, below: 0.55em, sticky: true, caps(section.heading))
    for words in section.paragraphs { par(words) }
    for (name, pieces) in section.lines { par(hanging-indent: 1em)[#bold(name)#h(0.5em)#sentence(pieces)] }
  }
}

#let timeline(entries) = for entry in entries {
  par(hanging-indent: 1em, {
    bold(entry.date)
    h(0.5em)
    if entry.hidden { caps("Hidden", fill: warning) + h(0.5em) }
    sentence(entry.words)
  })
  if entry.secret != none { for-the-referee((key: "secret", paragraphs: (entry.secret,)), name: "The truth") }
}

#let world-past(past) = if past != none {
  anchor(past.id)
  past-sections(past.sections)
}

#let sector-past(past, name, running) = if past != none {
  let rest = if past.is-bound-whole { "The gazetteer has" } else { "The files in the sector's folder history/ have" }
  let lead = "The turning points of " + name + ". " + rest + " every event, under its worlds."
  part("History", level: 2, lead: lead, running: [#running · History], {
    if past.diagram != none {
      place(top + center, scope: "parent", float: true, clearance: 16pt, layout(room => {
        let whole = image(past.diagram, width: room.width)
        if measure(whole).height > 560pt { image(past.diagram, height: 560pt) } else { whole }
      }))
    }
    for (century, entries) in past.centuries {
      subhead(century)
      timeline(entries)
    }
  })
}

#let powers(pasts) = if pasts != () {
  part("Powers and their past", lead: "Fallen states and neighbours off the chart are here too.", for past in pasts {
    block(width: 100%, above: 20pt, below: 6pt, sticky: true, inset: (bottom: 4pt), stroke: (bottom: 0.6pt + ink), {
      anchor(past.id)
      bold(size: 10pt, past.name)
      h(1fr)
      quiet(size: 10pt, if past.fell [Fallen · ] + past.code)
    })
    past-sections(past.sections)
    if past.timeline != () { block(above: 0.9em, below: 0.55em, sticky: true, caps("Timeline")) }
    timeline(past.timeline)
  })
}

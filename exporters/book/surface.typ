// One world's pages: its map, and its globe with all that is known of the place.
#import "style.typ": *

// A round picture. The square that it is cut from shows the night sky.
#let globe(file, size) = box(width: size, height: size, radius: 50%, clip: true, image(file, width: size))

#let run-in(item) = par(hanging-indent: 1em, bold(item.label) + h(0.5em) + item.text)

#let place-section(section) = {
  subhead(section.heading, aside: if section.referee_only { text(fill: warning, "Referee only") })
  for words in section.paragraphs { par(words) }
  if section.key in ("orbit", "nature", "society") {
    item-list(section.items, labels: 7em)
  } else {
    set text(size: 7.5pt)
    set par(spacing: 0.62em, leading: 0.48em)
    for item in section.items { run-in(item) }
  }
}

// A column of an encounter table that is not here takes a share of the rest.
#let animal-widths = (
  "2D6": 17pt, Met: 20pt, kg: 25pt, "Str Dex End Int Ins Pack": 58pt, Armour: 33pt, Speed: 25pt, Animal: 1.1fr,
  Kind: 1.2fr, Flees: 0.8fr, Skills: 1.5fr,
)

#let encounters(section) = block(breakable: false, above: 1.5em, {
  subhead(section.heading, aside: text(fill: warning, "Referee only"))
  par(section.paragraphs.join(" "))
  set text(size: 7pt)
  set par(leading: 0.4em)
  if section.rows != () {
    table(
      columns: section.columns.map(name => animal-widths.at(name, default: 1fr)),
      stroke: none, inset: (x: 2pt, y: 2.6pt), fill: (_, y) => if calc.odd(y) { stripe },
      ..section.columns.map(bold), ..section.rows.flatten(),
    )
  }
})

#let place-dossier(world) = {
  place(top, scope: "parent", float: true, clearance: 14pt, grid(
    columns: (1fr, auto), column-gutter: 20pt, align: horizon,
    {
      block(below: 10pt, bold(size: if world.title.clusters().len() > 30 { 13pt } else { 24pt }, world.title))
      block(below: 14pt, quiet(size: 9.5pt, world.subtitle))
      set text(size: 9.5pt)
      for section in world.sections.filter(each => each.key == "description") { par(section.paragraphs.join(" ")) }
    },
    globe(world.globe, 170pt),
  ))
  set text(size: 8pt)
  set par(linebreaks: "simple")
  for section in world.sections.filter(each => each.key != "description") { place-section(section) }
}

// The pages after a world's map. `setup` is passed to each.
#let place-pages(world, ..setup) = {
  page(columns: 2, ..setup, place-dossier(world))
  if world.animals != () {
    page(..setup, {
      set text(size: 8pt)
      set par(linebreaks: "simple")
      for section in world.animals { encounters(section) }
    })
  }
}

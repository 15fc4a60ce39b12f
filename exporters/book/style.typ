// What the book and the handout share: colours, type, and the parts of a dossier.
// A string from a JSON file is always set as it stands. Never pass one to `eval`.

#let ink = rgb("#16181d")
#let soft = rgb("#5a606b")
#let hairline = 0.4pt + rgb("#b4b9c2")
#let stripe = rgb("#f1f3f6")
#let warning = rgb("#9c1f1a")

#let printed(title, paper, body) = {
  set document(title: title, date: none)
  set page(width: paper.width * 1pt, height: paper.height * 1pt)
  // Without ligatures, any reader's search finds a name.
  set text(font: "IBM Plex Sans", size: 8.5pt, fill: ink, lang: "en", ligatures: false)
  set par(leading: 0.58em, spacing: 0.8em)
  set strong(delta: 200)
  body
}

#let bold = text.with(weight: 600)
#let quiet = text.with(fill: soft)
#let caps(words, fill: soft) = text(size: 0.82em, weight: 600, tracking: 0.05em, fill: fill, upper(words))

// Words that Python has measured, and given a size.
#let fitted(words, ..style) = text(size: words.size * 1pt, ..style, words.text)

// A heading for the bookmarks and the contents, on a page whose title is drawn some other way.
#let bookmark(words, level: 1, id: none) = place(top, {
  show heading: none
  [#heading(level: level, words)#if id != none { label(id) }]
})

#let page-of(id) = context link(label(id), str(locate(label(id)).page()))

#let subhead(words, aside: none) = block(
  width: 100%, above: 1.35em, below: 0.55em, sticky: true, inset: (bottom: 0.35em),
  stroke: (bottom: 0.6pt + ink), caps(words, fill: ink) + if aside != none { h(1fr) + quiet(size: 0.9em, aside) },
)

#let item-list(items, labels: auto) = grid(
  columns: (labels, 1fr), column-gutter: 0.8em, row-gutter: 0.58em,
  ..items.map(item => (quiet(item.label), item.text)).flatten(),
)

// Marked by a bar and a label as well as by colour, for a printer that has none.
#let for-the-referee(section, name: none) = block(
  width: 100%, spacing: 0.7em, inset: (left: 0.7em, y: 0.2em),
  stroke: (left: if section.key == "secret" { 2.4pt } else { 0.8pt } + warning),
  fill: if section.key == "secret" { warning.lighten(93%) },
  {
    caps(if name == none { section.heading } else { name }, fill: warning)
    h(0.5em)
    section.paragraphs.join(parbreak())
  },
)

// Worlds' maps outside the book: each on a page of its own, followed by the world's globe and dossier.
#import "style.typ": *
#import "surface.typ": place-pages

#let (title, paper, ground, worlds) = json("main.json")

#show: printed.with(title, paper)
#set columns(gutter: 20pt)
#for world in worlds {
  page(flipped: true, fill: rgb(ground), margin: 12pt, {
    bookmark(world.title)
    image(world.map, width: 100%, height: 100%, fit: "contain")
  })
  place-pages(world, margin: 44pt)
}

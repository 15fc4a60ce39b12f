// What the `surface` command prints.
#import "style.typ": *
#import "surface.typ": place-dossier

#let (paper, ground, world) = json("main.json")

#show: printed.with(world.title, paper)
#page(flipped: true, fill: rgb(ground), margin: 12pt, image(world.map, width: 100%, height: 100%, fit: "contain"))
#set columns(gutter: 20pt)
#page(columns: 2, margin: 44pt, place-dossier(world))

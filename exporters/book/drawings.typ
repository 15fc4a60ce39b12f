// Drawings as the pages of a PDF, each at its own size, for another template to place.
#set document(date: none)
#set page(width: auto, height: auto, margin: 0pt)
#for file in json("main.json") { page(image(file)) }

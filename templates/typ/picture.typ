#set page(width: auto, height: auto, margin: 4pt)
#image(bytes({{ out.svg(figure, None, "Libertinus Serif").replace("\n", "") | typ }}), format: "svg")

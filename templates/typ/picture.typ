#set page(width: auto, height: auto, margin: 4pt)
{{ out.block(figure) }}

<# A drawing alone on a page of its size, for a format that takes figures as images. #>
<% from "blocks.typ" import strokes %>
<% include "prelude.typ" %>
#set page(width: auto, height: auto, margin: 0pt, footer: none)
#set text(9.5pt)
#block(inset: (x: 0.5em, y: 0.25em), box(width: << drawing.width >>em, height: << drawing.height >>em, << strokes(drawing) >>))

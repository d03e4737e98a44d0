// Slips to cut out, each with one student's link.
#import "../making/style.typ": labels, faint, ink, sans, styled

#let slip(title, one) = grid(
  columns: (34mm, 1fr),
  column-gutter: 2mm,
  align: horizon,
  image(bytes(one.code), format: "svg", width: 100%, alt: one.link),
  stack(
    spacing: 2.5mm,
    sans(size: 8pt, fill: ink, title),
    sans(size: 11pt, one.who),
    // An address has no spaces at which to break.
    text(font: "DejaVu Sans Mono", size: 7pt, one.link.clusters().map(box).join()),
    sans(size: 7.5pt, fill: faint, labels.advice),
  ),
)

#let typeset(data) = styled(data.title, {
  set page(margin: 12mm)
  grid(
    columns: (1fr, 1fr),
    inset: 3mm,
    stroke: (paint: faint, thickness: 0.3pt, dash: "dashed"),
    ..data.slips.map(one => grid.cell(breakable: false, slip(data.title, one))),
  )
})

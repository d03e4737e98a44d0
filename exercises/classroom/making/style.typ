// What a sheet and a marked sheet have in common.
#let labels = json(bytes(sys.inputs.labels))

#let ink = rgb("#14695a")
#let faint = luma(110)
#let sans = text.with(font: "Noto Sans KR")

#let styled(title, body) = {
  set document(title: title, date: datetime(year: 2000, month: 1, day: 1))
  set text(font: ("New Computer Modern", "Noto Serif KR"), size: 10.5pt, lang: sys.inputs.lang)
  set text(size: 10.2pt) if sys.inputs.lang == "ko"
  set par(leading: 0.75em, spacing: 0.9em)
  set page(paper: "a4", margin: (x: 20mm, top: 24mm, bottom: 20mm))
  show math.equation.where(block: false): box
  body
}

// A grid would lay the body out twice, and once more for each grid around it.
#let hanging(indent, label, body, ..style) = block(width: 100%, inset: (left: indent), ..style, {
  place(dx: -indent, label)
  body
})

#let field(label, value) = sans(size: 8.5pt)[#text(fill: faint, label) #h(0.3em) #value]

#let identity(student) = (
  field(labels.name, if student.name == "" { box(width: 35mm, stroke: (bottom: 0.4pt)) } else { student.name }),
  field(labels.id, student.id),
  field(labels.code, student.code),
).join(h(1.6em))

#let problem-title(number, title) = block(sticky: true, above: 1.5em, below: 0.9em, sans(size: 12pt)[
  #text(fill: ink)[#number] #h(0.6em) #title
])

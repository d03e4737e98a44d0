#import "document.typ": is-prose, prose
#import "style.typ": faint, hanging, identity, ink, labels, problem-title, sans, styled

// It stays with its first question, unless it would leave most of a page empty.
#let story(blocks) = {
  let body = prose(blocks)
  if is-prose(blocks) { block(sticky: true, body) } else {
    context block(sticky: measure(width: 170mm, body).height < 120mm, body)
  }
}

// On one page, unless its tables and plots make it too long for that.
#let kept-whole(prompt, body) = if is-prose(prompt) {
  block(breakable: false, above: 1.3em, body)
} else {
  context block(breakable: measure(width: 170mm, body).height > 180mm, above: 1.3em, body)
}

#let answer-box(name, is-written) = {
  let (width, height) = if is-written { (135mm, 35mm) } else { (55mm, 10mm) }
  block(width: 100%, height: height, breakable: false, {
    place(right + horizon, dx: -width - 0.7em, sans(size: 9pt, fill: ink)[#labels.answer #name])
    place(right, rect(width: width, height: height, radius: 2pt, stroke: 0.6pt + ink))
  })
}

#let question(number, part) = kept-whole(part.prompt, hanging(2.2em, text(fill: ink, part.label), {
  prose(part.prompt)
  h(0.5em)
  sans(size: 8pt, fill: faint, box("[" + labels.points.replace("#", part.points) + "]"))
  if part.options.len() > 0 { enum(numbering: "1)", ..part.options.map(prose)) }
  v(if part.options.len() > 0 or part.is_written { 0mm } else { 22mm })
  answer-box(str(number) + part.id, part.is_written)
}))

#let sheet(title, student) = {
  set page(
    header: align(right, identity(student)),
    footer: align(center, sans(size: 8pt, fill: faint, context counter(page).display())),
  )
  counter(page).update(1)
  block(width: 100%, inset: (bottom: 0.9em), stroke: (bottom: 1pt + ink), {
    // Its bookmark tells where to cut the PDF into sheets.
    place(hide(heading[1]))
    block(below: 1em, sans(size: 19pt, fill: ink, title))
    if student.due != none { block(below: 0.9em, sans(size: 10pt, student.due)) }
    sans(size: 8.5pt, fill: faint, labels.instructions)
  })
  for (number, problem) in student.problems.enumerate(start: 1) {
    problem-title(number, problem.title)
    story(problem.story)
    for part in problem.parts { question(number, part) }
  }
}

// Such as a number: it fits on one line of its column.
#let is-brief(blocks) = {
  let runs = blocks.map(node => node.at("paragraph", default: (node,))).join(default: ())
  runs.len() == 1 and type(runs.first()) == str and runs.first().len() < 10
}

#let solved(number, part) = {
  let columns = grid.with(columns: (2em, 6.5em, 1fr), gutter: 0.8em)
  let key = (sans(fill: ink)[#number#part.id], strong(prose(part.answer)))
  if is-brief(part.answer) and part.solution != () {
    hanging(10.1em, columns(..key), prose(part.solution), spacing: 0.8em)
  } else {
    block(spacing: 0.8em, columns(..key, prose(part.solution)))
  }
}

#let solutions(student) = block(above: 1.6em, {
  block(width: 100%, inset: (bottom: 0.5em), stroke: (bottom: 0.6pt + ink), sticky: true, identity(student))
  set text(size: 0.9em)
  for (number, problem) in student.problems.enumerate(start: 1) {
    block(sticky: true, sans(size: 8pt, fill: faint)[#number #h(0.5em) #problem.title #h(1em) #problem.params])
    block(problem.parts.map(solved.with(number)).join())
  }
})

#let typeset(data) = styled(data.title, if data.document == "sheets" {
  for student in data.students { sheet(data.title, student) }
} else {
  set page(header: sans(size: 8.5pt, fill: faint)[#data.title #h(1fr) #labels.solutions])
  data.students.map(solutions).join()
})

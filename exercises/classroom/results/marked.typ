#import "../making/document.typ": is-prose, prose
#import "../making/style.typ": faint, hanging, identity, ink, labels, problem-title, sans, styled

#let warm = rgb("#a8560b")

// A long run of typed symbols has no other place at which to break.
#let typed(answer) = {
  show regex("\S{30,}"): run => run.text.clusters().map(box).join(h(0pt))
  sans(size: 0.92em, answer)
}

#let solution(steps) = if steps.len() == 1 { prose(steps.first()) } else {
  let indent = 0.78em + 0.5em * str(steps.len()).len()
  for (number, step) in steps.enumerate(start: 1) {
    hanging(indent, box(width: indent - 0.5em, align(right)[#number.]), prose(step), spacing: 0.6em)
  }
}

#let marked(part) = {
  let colour = if part.is-missed { warm } else { ink }
  let rows = (
    (labels.wrote, if part.wrote != "" { typed(part.wrote) + h(1.2em) } + text(fill: colour, part.rule)),
    (labels.read, if part.read != "" { typed(part.read) }),
    (labels.teacher, if part.teacher != () { prose(part.teacher) }),
    (labels.key, strong(prose(part.key))),
    (labels.solution, solution(part.steps)),
  ).filter(row => row.last() != none)
  hanging(2.2em, text(fill: ink, part.label), sticky: true, pad(right: 3.5em, {
    place(right, dx: 3.5em, sans(fill: colour, part.points))
    prose(part.prompt)
    if part.options != () { enum(numbering: "1)", ..part.options.map(prose)) }
  }))
  pad(left: 2.2em, block(stroke: (left: 1.2pt + colour), inset: (left: 0.8em, y: 0.25em), {
    for (label, body) in rows { hanging(5.6em, sans(size: 8pt, fill: faint, label), body) }
  }))
}

#let typeset(data) = styled(data.title, {
  set document(keywords: data.digest)
  set text(size: 9pt)
  set par(leading: 0.6em, spacing: 0.75em)
  set page(
    margin: (x: 15mm, top: 17mm, bottom: 15mm),
    header: align(right, identity(data.student)),
    footer: context if counter(page).final().first() > 1 {
      align(center, sans(size: 8pt, fill: faint, counter(page).display()))
    },
  )
  block(width: 100%, inset: (bottom: 0.9em), stroke: (bottom: 1pt + ink), {
    block(below: 1em, sans(size: 17pt, fill: ink, data.title))
    sans(size: 10.5pt, data.score)
  })
  for (number, problem) in data.problems.enumerate(start: 1) {
    problem-title(number, problem.title)
    block(sticky: is-prose(problem.story), prose(problem.story))
    for part in problem.parts {
      let body = marked(part)
      context block(breakable: measure(width: 180mm, body).height > 90mm, above: 1.2em, body)
    }
  }
  block(above: 1.6em, sans(size: 8.5pt, fill: faint, data.practise))
})

// All text arrives as JSON strings and is never evaluated. Only `maths`, which ssaem writes, is.
#let korean = sys.inputs.lang == "ko"

#let runs(inlines) = for run in inlines {
  if type(run) == str and korean {
    // Korean reads best broken between words, and Typst would break between syllables.
    let whole(word) = if word.len() < 40 { box(word) } else { word }
    run.split("\n").map(line => line.split(" ").map(whole).join(" ")).join(linebreak())
  } else if type(run) == str {
    run
  } else if "maths" in run {
    // Or a matrix would reach into the lines above and below.
    set text(top-edge: "bounds", bottom-edge: "bounds") if "mat(" in run.maths
    eval(run.maths, mode: "math")
  } else {
    // The Korean font has neither a bold nor an italic.
    let stress = if run.strong { strong } else { emph }
    show regex("\p{Hangul}+"): if run.strong { text.with(stroke: 0.025em) } else { underline.with(offset: 0.25em) }
    stress(runs(run.stressed))
  }
}

// Centred, and shrunk if it would leave the page.
#let fitted(body, tallest: 220mm) = block(width: 100%, above: 1.1em, below: 1.1em, layout(room => {
  let size = measure(body)
  let factor = calc.min(1, room.width / (size.width + 0.01pt), tallest / (size.height + 0.01pt))
  align(center, scale(factor * 100%, reflow: true, box(width: size.width, body)))
}))

#let tabulated(node) = {
  let body = table(
    columns: node.alignments.len(),
    align: node.alignments.map(name => (left: left, center: center, right: right).at(name) + horizon),
    inset: (x: 0.8em, y: 0.5em),
    stroke: none,
    table.hline(stroke: 0.7pt),
    if node.across { table.vline(x: 1, stroke: 0.4pt) } else { table.hline(y: 1, stroke: 0.4pt) },
    ..node.rows.map(row => row.map(runs)).flatten(),
    table.hline(stroke: 0.7pt),
  )
  if node.across or node.alignments.len() > 8 { fitted(body) } else { align(center, body) }
}

#let is-prose(blocks) = blocks.all(node => "paragraph" in node)

#let prose(blocks) = for (place, node) in blocks.enumerate() {
  if place > 0 { parbreak() }
  if "paragraph" in node {
    runs(node.paragraph)
  } else if "display" in node {
    fitted(math.equation(block: true, eval(node.display, mode: "math").body))
  } else if "items" in node {
    for item in node.items {
      let marker = h(-2em) + box(width: 2em, inset: (right: 0.5em), align(right, item.marker))
      block(inset: (left: 2em), marker + prose(item.blocks))
    }
  } else if "rows" in node {
    tabulated(node)
  } else if "svg" in node {
    fitted(scale(85%, reflow: true, image(bytes(node.svg), format: "svg", alt: node.alt)))
  } else {
    fitted(image(bytes(json(bytes(sys.inputs.at(node.picture)))), alt: node.alt), tallest: 65mm)
  }
}

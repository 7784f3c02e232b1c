// The layout of an exam and of its key. paper.py adds a call to one or the other.

#let count(n, noun) = [#n #noun#if n != 1 [s]]
#let marks(exam) = exam.questions.map(question => question.parts.len()).sum()
#let letter(index) = numbering("(a)", index + 1)

#let document-of(exam, name, body) = {
  set document(title: exam.title + ", " + name + " " + exam.version, date: none)
  set page(paper: exam.size, margin: (x: 20mm, y: 20mm), footer: context {
    set text(9pt)
    [#exam.title, #name #exam.version #h(1fr) Page #counter(page).display("1 of 1", both: true)]
  })
  set text(11pt, font: ("Libertinus Serif", "New Computer Modern Math"))
  set par(leading: 0.7em, spacing: 0.95em)
  set table(stroke: (_, y) => (bottom: if y == 0 { 0.5pt }), inset: (x: 9pt, y: 4.5pt), align: center + horizon)
  show math.equation.where(block: false): box // which keeps it on one line
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds") // fractions need the room
  show raw.where(block: true): block.with(inset: (left: 1em))
  text(17pt, strong(exam.title))
  h(1fr)
  text(13pt)[#upper(name.first())#name.slice(1) #exam.version]
  parbreak()
  body
}

#let stated(number, question, aside) = {
  heading(level: 3)[#(number + 1). #question.title #h(1fr) #text(10pt, weight: "regular", aside)]
  question.text
  if question.figure != none { align(center, question.figure) }
}

#let to-answer(index, part) = if part.options == () {
  let space = rect(width: 48mm, height: 10mm, stroke: 0.6pt)
  let asked = grid(columns: (7mm, 1fr), align: top, letter(index), part.prompt)
  grid(columns: (1fr, auto), column-gutter: 4mm, align: horizon, asked, space)
} else {
  let tick = box(width: 3.4mm, height: 3.4mm, baseline: 0.5mm, stroke: 0.6pt, radius: if part.several { 0pt } else { 50% })
  let short = part.options.all(option => measure(option).width < 40mm)
  grid(columns: (7mm, 1fr), row-gutter: 0.8em,
    letter(index), [#part.prompt #emph(if part.several [Tick all that apply.] else [Tick one.])],
    [], if short { part.options.map(option => box[#tick #option]).join(h(10mm, weak: true)) } else {
      grid(columns: (6mm, 1fr), row-gutter: 0.7em, ..part.options.map(option => (tick, option)).flatten())
    },
  )
}

#let paper(exam, sheet) = document-of(exam, "version", {
  let blank = box(width: 1fr, stroke: (bottom: 0.5pt))
  block(above: 2em)[Name #blank #h(5mm) Student number #box(width: 45mm, stroke: (bottom: 0.5pt))]
  [
    You have #count(exam.minutes, "minute") for #count(exam.questions.len(), "question"), worth
    #count(marks(exam), "mark"). Each part is worth one. You need no calculator: give exact answers,
    such as $3 slash 4$ or $2 sqrt(5)$. Show your working under each question, since a part that
    follows rightly from an earlier slip earns its mark. The formula sheet is at the end.
  ]
  v(5mm)
  for (number, question) in exam.questions.enumerate() {
    block(breakable: false, width: 100%, above: 0pt, stroke: (top: 0.5pt), inset: (top: 3mm), {
      stated(number, question, count(question.parts.len(), "mark"))
      for (index, part) in question.parts.enumerate() { context to-answer(index, part) }
      v(calc.min(10mm + question.minutes * 6mm, if question.figure == none { 75mm } else { 50mm }))
    })
    v(1fr) // what is left of a page is shared out as more room
  }
  pagebreak(weak: true)
  heading(level: 2)[Formula sheet]
  set text(10pt)
  sheet.notation
  table(columns: (auto, 1fr), align: left + horizon, inset: 5pt, stroke: (y: 0.3pt + gray, x: none), ..sheet.formulas)
})

#let key(exam) = document-of(exam, "key", {
  [
    Each part is worth one mark, and there are #marks(exam). Any equal form of an answer is right.
    A part earns its mark if it follows rightly from the student's own earlier answers. A dagger (†)
    marks those that usually depend on them.
  ]
  table(columns: (auto, auto, 1fr), align: left + horizon, inset: 6pt, stroke: (y: 0.3pt + gray, x: none),
    ..exam.questions.enumerate().map(((number, question)) => (
      strong[#(number + 1)], question.title,
      question.parts.enumerate().map(((index, part)) => box[#letter(index)#if part.follows [†] #part.answer]).join(h(6mm, weak: true)),
    )).flatten(),
  )
  for (number, question) in exam.questions.enumerate() {
    block(breakable: false, width: 100%, above: 2em, stroke: (top: 0.5pt), inset: (top: 3mm), {
      stated(number, question, question.source)
      for (index, part) in question.parts.enumerate() {
        block(spacing: 1.2em)[#letter(index)#if part.follows [†] #part.prompt #h(2mm) #box(stroke: 0.6pt, inset: (x: 4pt), outset: (y: 4.5pt), part.answer)]
      }
    })
    block(sticky: true, above: 1.3em, strong[Worked solution])
    enum(tight: false, ..question.steps)
    let wrong = question.parts.enumerate().map(((index, part)) => part.mistakes.map(each => ([#(number + 1)#letter(index)], ..each))).flatten()
    if wrong != () {
      block(sticky: true, [*Typical wrong answers*, where the earlier parts are right])
      set text(10pt)
      context {
        let widest = calc.max(..wrong.chunks(3).map(row => measure(row.at(1)).width))
        table(columns: (auto, calc.min(widest + 11pt, 55mm), 1fr), align: left + horizon, inset: (x: 5pt, y: 4pt), stroke: none, ..wrong)
      }
    }
  }
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { publicBody } from './render-markdown'
import { withoutComments } from './without-comments'

test.each([
  ['in a sentence', 'A <!-- x --> b <!-- x --> \nc', 'A  b \nc'],
  ['between paragraphs', 'A\n<!-- x\n\nx -->\nb', 'A\n\nb'],
  ['with the line ends of Windows', 'A\r\n<!-- x\r\nx -->\r\nb', 'A\r\n\r\nb'],
  ['before text', '<!-- x -->     A', 'A'],
  ['that holds code', '<!--\n```\n`x\n-->\n`<!-- a -->`', '\n`<!-- a -->`'],
  ['that begins in a sentence and has paragraphs', 'A <!-- x\n\n- x\n\nx --> b', 'A  b'],
  ['in HTML', '<div>\n  <!-- x\n\n  x -->\n    <p>a<code><!-- x --></code>', '<div>\n    <p>a<code></code>'],
  ['in a quote', '> A\n> <!-- x\n> x -->\n> b', '> A\n>\n> b'],
  ['around an item', '- a\n<!-- - x -->\n- b', '- a\n- b'],
  ['that is all of an item', 'A\n- <!-- x -->\n- b', 'A\n- b'],
  ['around a row', '| a |\n| - |\n<!-- | x | -->\n| b <!-- x | x --> |', '| a |\n| - |\n| b  |'],
  ['that parts two lists', '1. a\n\n<!-- x -->\n\n1. b', '1. a\n\n<!-- -->\n\n1. b'],
  ['in a link or an image', '![a<!-- x -->](/a "<!-- x -->")', '![a](/a "")'],
  ['that only looks like the end of a teaser', 'A<!--more x-->', 'A'],
  ['that is never closed', 'A\n\n<!-- x\n\nx', 'A\n\n'],
  ['that another one splits', 'A <!<!-- x -->-- x --> b', 'A  b'],
  ['in the manner of Markdown', 'A\n\n[//]: # (x)\n[comment]: <> (x\nx)\nb', 'A\n\n\n\nb'],
])('a comment %s goes, and the text keeps its shape', (_, body, left) => {
  expect(withoutComments(body)).toBe(left)
})

test.each([
  'A `<!-- a -->` ``b ` <!-- c -->``',
  '```html\n<!-- a -->\n```\n\n~~~\n<!-- b\n~~~',
  '- a\n\n      <!-- b -->\n\n> ```\n> <!-- c -->',
  'A \\<!-- b -->',
  'Begin with <!-- here.\n\nEnd with `-->`.',
  'A\n\n<!--more-->\n\nb <!-- More -->',
  '[Top]\n\n[top]: #',
])('%j has no comment to lose', (body) => {
  expect(withoutComments(body)).toBe(body)
})

test('a body that is too intricate to format loses its comments all the same', () => {
  const tables = `${'|a'.repeat(500)}\n${'|-'.repeat(500)}\n${'a\n'.repeat(500)}\n`.repeat(3)
  for (const intricate of [tables, '<div>'.repeat(300)]) {
    const { body, html } = publicBody(`<!-- secret -->\n\n${intricate}`)
    expect([html.slice(0, 5), /secret/.test(body + html)]).toEqual(['<pre>', false])
  }
})

test('wherever a comment stands, readers get it in both forms as code, or in neither', () => {
  const piece = fc.constantFrom(
    ...[
      '<!-- secret -->',
      '<!-- secret\n\n-->',
      '<!--secret -- -->',
      '`',
      '``',
      '\n```\n',
      '\n',
      '\n\n',
      '\r\n',
      '    ',
    ],
    ...['\n> ', '\n- ', '\n1. ', '<div>', '</div>', '<pre>', '<?', 'word ', '[', '](/a)', '|', '\n|-|\n', '*', '\n# '],
  )
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
      const { body, html } = publicBody(pieces.join(''))
      const inCode = html.match(/<code[^]*?<\/code>/g)?.join('') ?? ''
      const count = (text: string) => text.match(/!-- ?secret/g)?.length
      expect([count(body), count(html)]).toEqual([count(inCode), count(inCode)])
    }),
    { seed: 9, numRuns: 1000 },
  )
})

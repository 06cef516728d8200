import fc from 'fast-check'
import { Parser } from 'htmlparser2'
import { describe, expect, test } from 'vitest'
import { omissionsIn, renderMarkdown } from './render-markdown'

describe('renderMarkdown', () => {
  test('formats prose, code and aligned tables', () => {
    expect(renderMarkdown('A *b* [c](../d) https://example.com README.md')).toBe(
      '<p>A <em>b</em> <a href="../d">c</a> <a href="https://example.com">https://example.com</a> README.md</p>\n',
    )
    expect(renderMarkdown('```js\n1 < 2\n```')).toBe('<pre><code class="language-js">1 &lt; 2\n</code></pre>\n')
    expect(renderMarkdown('| a |\n| -: |\n| 1 |')).toContain('<td align="right">1</td>')
  })

  test('keeps harmless HTML', () => {
    const video = '<video width="320" controls><source src="/media/a.mp4" type="video/mp4" /></video>'
    expect(renderMarkdown(video)).toContain(video)
  })

  test.each([
    ['<script>alert(1)</script>', ''],
    ['<style>p { color: red }</style>', ''],
    ['<iframe src="https://example.com"></iframe>', ''],
    ['<form action="/x"><input name="a"><button>Go</button></form>', 'Go'],
    ['<div id="a" class="fixed" style="color: red" onclick="alert(1)">b</div>', '<div>b</div>'],
    ['<img src="x" onerror="alert(1)">', '<img src="x" />'],
    ['<img src="data:image/svg+xml,a" srcset="javascript:alert(1) 2x">', '<img />'],
    ['<a href=" jav&#x09;ascript:alert(1)">a</a>', '<p><a>a</a></p>'],
    ['<video poster="javascript:alert(1)" autoplay></video>', '<p><video></video></p>'],
    ['[a](javascript:alert(1))', '<p>[a](javascript:alert(1))</p>'],
    ['<svg onload="alert(1)"></svg>', '<p></p>'],
    ['<div>\n<script>\nif (a <b) c("<style>")\n\nd()\n</script>\n</div>', '<div>\n<p></p>\n</div>'],
    ['</div></main><div>a', '<div>a</div>'],
  ])('makes %s harmless', (body, html) => {
    expect(renderMarkdown(body).trim()).toBe(html)
  })

  test.each([
    ['unclosed elements', '<div>'.repeat(200_000)],
    ['nested emphasis', `${'*'.repeat(10_000)}a${'*'.repeat(10_000)}`],
    ['a long address cited many times', `[a]: /${'u'.repeat(50_000)}\n\n${'[a] '.repeat(10_000)}`],
    ['wide tables with short rows', `${'|a'.repeat(500)}\n${'|-'.repeat(500)}\n${'a\n'.repeat(500)}\n`.repeat(30)],
  ])('shows %s as plain text', (_, body) => {
    expect(renderMarkdown(body) === `<pre>${body.replaceAll('<', '&lt;').replaceAll('>', '&gt;')}</pre>\n`).toBe(true)
  })

  test('formats a megabyte of prose', () => {
    const paragraph = `${'Some words. '.repeat(80)}*End*\n\n`
    expect(renderMarkdown(paragraph.repeat(1080)).match(/<em>End<\/em>/g)).toHaveLength(1080)
  })
})

/** The text that a browser shows. What a player holds is only its fallback. */
function shownText(html: string) {
  let [text, hidden] = ['', 0]
  const step = (by: number) => (name: string) => void (hidden += /^(video|audio|rp)$/.test(name) ? by : 0)
  new Parser({ onopentag: step(1), onclosetag: step(-1), ontext: (more) => void (text += hidden ? '' : more) }).end(
    html,
  )
  return text.replace(/\s+/g, ' ').trim()
}

const named = (body: string) => omissionsIn({ en: { body } }).map(({ message }) => message)

const SWALLOWERS = 'script style textarea title xmp option plaintext noscript iframe template svg pre video details'

describe('text is never dropped unseen', () => {
  test.each(`${SWALLOWERS} b div img String`.split(' '))('a sentence may speak of <%s>', (name) => {
    for (const sentence of [`Use the <${name}> tag here.`, `<${name}> is a tag.`, `End with </${name}>`]) {
      const body = `${sentence}\n\nThe *rest*.\n\n\`\`\`\n<${name}></${name}>\n\`\`\``
      expect(shownText(renderMarkdown(body))).toMatch(new RegExp(`The rest\\. <${name}></${name}>$`))
      expect(shownText(renderMarkdown(body))).toContain(sentence)
      expect(named(body)).toEqual([])
    }
  })

  test.each([
    'Put it between <script> and </script> tags.',
    'Dear <your name>, a List<String> is no Vec<u>.',
    'Load it with <script src="a.js"> in the head.',
    '<?php echo 1; and so on',
    'Begin with <!DOCTYPE html> or <![CDATA[ this ]]>.',
    'A comment begins with <!-- and goes on.',
  ])('%s is shown as it was typed', (body) => {
    expect(shownText(renderMarkdown(`${body}\n\nThe rest.`))).toBe(`${body} The rest.`)
  })

  test.each([
    ['<div>\nif a <b then c\n</div>', 'if a <b then c'],
    ['<div title="open\nwords</div>', '<div title="open words'],
    ['<textarea>Typed</textarea> <select><option>One<option>Two</select>', 'Typed <option>One<option>Two'],
    ['<video src="/a.mp4" /> Seen', 'Seen'],
    ['<audio controls>\n<source src="/a.mp3">\nSeen', 'Seen'],
    ['| a | b |\n| - | - |\n| 1 | 2 | 3 \\| 4 |', 'a b 1 2 | 3 | 4'],
  ])('%j keeps its words', (body, text) => {
    expect(shownText(renderMarkdown(`${body}\n\nThe rest.`))).toBe(`${text} The rest.`)
  })

  test.each([60, 400])('lists and quotes %i deep keep every line, and the page goes on', (depth) => {
    const lines = (indent: (level: number) => string) => Array.from({ length: depth }, (_, n) => `${indent(n)} w${n}w`)
    for (const nested of [lines((n) => `${'  '.repeat(n)}-`), lines((n) => '>'.repeat(n + 1))]) {
      const html = renderMarkdown(`${nested.join('\n')}\n\nThe *rest*.`)
      expect(html.match(/w\d+w/g)).toHaveLength(depth)
      expect(html).toContain('<p>The <em>rest</em>.</p>')
    }
  })

  test('whatever stands between them, the words around it are shown, and nothing is left that could run', () => {
    const name = fc.constantFrom(...`${SWALLOWERS} audio rp math select object table td li p a b code x-y`.split(' '))
    const attributes = fc.constantFrom('', ' ', ' a', ' src="/a"', ' onclick="run()"', '/', ' a="', " a='", ' "')
    const markup = fc.oneof(
      fc.tuple(name, attributes).map(([tag, more]) => `<${tag}${more}>`),
      name.map((tag) => `<${tag} `),
      name.filter((tag) => !/script|style|video|audio|rp/.test(tag)).map((tag) => `</${tag}>`),
      fc.constantFrom(
        '<script>run()</script>',
        '<style>\np { top: 0 }\n</style>',
        '<!-- run() -->',
        '<iframe></iframe>',
      ),
      fc.constantFrom('<?', '?>', '<![CDATA[', ']]>', '<!X', '</', '<', '|', '\n|-|\n', '*', '`', '> '.repeat(120)),
    )
    const gap = fc.constantFrom(' ', '\n', '\n\n', '\n\n- ', '\n> ', '\n\n# ')
    fc.assert(
      fc.property(fc.array(fc.tuple(gap, markup, gap), { minLength: 1, maxLength: 8 }), (parts) => {
        const body = parts.map((part, index) => `${part.join('')}w${index}w.`).join('')
        const html = renderMarkdown(body)
        expect(html).not.toMatch(/<(script|style|iframe)|<[^>]* onclick=/)
        const lost = parts.filter((_, index) => !shownText(html).includes(`w${index}w`))
        // Only a word that stands within a tag's own brackets may go, and then that is named.
        if (lost.length > 0)
          expect([/<[\w-]+ (a=["']|[^>]*w\dw)/.test(body), named(body).length > 0]).toEqual([true, true])
      }),
      { seed: 10, numRuns: 500 },
    )
  })

  test('what is removed is named, the gravest first, and a comment only by its place', () => {
    const body = [
      '<!-- private -->',
      'A <span class="x" style="top: 0">b</span> [c](ftp://example.com/c) <script>run()</script>',
      '<style>p { top: 0 }</style>',
      '<iframe src="https://example.com"></iframe> <center>d</center>',
      '[Spare]: https://example.com',
      '<!-- never\n\nclosed',
    ].join('\n\n')
    expect(named(body)).toEqual([
      'Everything from line 11 on, where a comment begins that no “-->” ends',
      'The script “<script>run()”',
      'The style sheet “<style>p { top: 0 }”',
      'The tags <iframe> and <center>, though any text inside stays',
      'The address “ftp://example.com/c”, of a kind that a page may not use',
      'The attributes class and style',
      'The link definition [spare], which no link uses',
      'The comment on line 1',
    ])
    expect(named('| a |\n| -: |\n| <b>1</b> [c][] |\n\n[c]: /c\n\n<!--more-->\n\n```js\n<script>\n```')).toEqual([])
  })
})

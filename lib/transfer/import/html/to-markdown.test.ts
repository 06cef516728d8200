import fc from 'fast-check'
import { expect, test } from 'vitest'
import { renderMarkdown } from '@/lib/content/markdown/render-markdown'
import { escapeMarkup } from '@/lib/platform/words'
import { parseHtml } from './parse-html'
import { toMarkdown } from './to-markdown'
import { isElement, type HtmlNode } from './tree'

const convert = (html: string): string => toMarkdown(parseHtml(html))

const shown = (html: string): string => renderMarkdown(convert(html)).replaceAll('\n', '')

test.each([
  ['<h2>One<br>two</h2><p>A <b>b </b><i>c</i> <s>d</s></p><hr>', '## One<br>two\n\nA **b** _c_ ~~d~~\n\n___'],
  ['<p>a<br>\n b<br>&nbsp;</p><p>&nbsp;</p>', 'a\\\nb'],
  ['<a href="/big one.png"><img src="/s.png" alt="A [b]"></a>', '[![A \\[b\\]](/s.png)](/big%20one.png)'],
  ['<ol start="3"><li>a<ul><li>b</li></ul></li><ul><li>c</li></ul></ol>', '3. a\n   - b\n   * c'],
  ['<pre><code class="language-js">a &lt; b\n\n```<br>  c\n</code></pre>', '````js\na < b\n\n```\n  c\n````'],
  ['<table><tr><th align="right">A</th></tr><tr><td>b|c<br>d</td></tr></table>', '| A |\n| --: |\n| b\\|c<br>d |'],
  ['<a href="/a"><h3>Title</h3><p>Words</p></a>', '### [Title](/a)\n\n[Words](/a)'],
  ['<iframe src="//video.example/1" title="A talk"></iframe>', '[A talk](https://video.example/1)'],
  ['<img src="data:image/gif;base64,AA" data-src="/real.png">', '![](/real.png)'],
  ['a<script>b</script><style>c</style><!-- d --><p hidden>e</p> <a href="javascript:f()">g</a>', 'a g'],
])('%s becomes plain Markdown', (html, markdown) => {
  expect(convert(html)).toBe(markdown)
})

test.each([
  '<p>&lt;script&gt;alert(1)&lt;/script&gt; &amp;copy; *a* _b_ ~~c~~ `d` [e](f)</p>',
  '<p>1. a<br />- b<br /># c<br />===</p>',
  '<p>See https://example.com/?a=1&amp;b=_2_<br />then</p>',
  '<p>Wow!<a href="/a">b</a></p>',
  '<p><strong>Note:</strong>text, un<em>believ</em>able, 語<strong>「語」</strong>語</p>',
  '<p>H<sub>2</sub>O<sup>*</sup> <kbd>Ctrl</kbd> <abbr title="A &quot;b&quot;">c</abbr></p>',
  '<dl><dt>*a*</dt><dd>b</dd></dl>',
  '<table><tr><td colspan="2">*a*</td></tr><tr><td>b</td><td><ul><li>c</li></ul></td></tr></table>',
  '<p><video controls src="/a.mp4"></video></p>',
  '<figure><p><img src="/a.png" alt="A" /></p><figcaption>*b* <em>c</em></figcaption></figure>',
  '<ul><li>a</li></ul><ul><li>b</li></ul>',
])('%s is shown as it was', (html) => {
  expect(shown(html)).toBe(html)
})

test('preformatted text that holds a link keeps the link and its blank lines', () => {
  const html = '<pre>a\n\n  *b* <a href="/c">c</a></pre>'
  expect(renderMarkdown(convert(html))).toBe(html)
})

test('what was left out is noted', () => {
  const notes = new Set<string>()
  toMarkdown(parseHtml('<script src="/a.js"></script><form><input></form><img src="data:,">'), { notes })
  expect([...notes]).toEqual([
    'A script was left out.',
    'A form or a button was left out.',
    'An image that has no web address was left out.',
  ])
})

test('any text, under any marks, is shown with the same letters under the same marks', () => {
  const pieces = 'a 1 . ) ( * ** _ ` ~~ - + # < > <b> & copy; [ ] ! \\ | = : https://e.example/a_b 語 「 😀'.split(' ')
  const words = fc.constantFrom(...pieces.map(escapeMarkup), ' ', '&nbsp;', '<br>')
  const inside = (tags: string[], inner: fc.Arbitrary<string>): fc.Arbitrary<string> =>
    fc
      .tuple(fc.constantFrom(...tags), fc.array(inner, { minLength: 1, maxLength: 5 }))
      .map(([tag, parts]) => `<${tag}>${parts.join('')}</${tag}>`)
  const marks = ['strong', 'em', 'del', 'code', 'sub', 'span']
  const inline = fc.oneof(words, inside(marks, fc.oneof(words, inside(marks, words))))
  const lettersOf = (nodes: HtmlNode[], open: string[] = []): string[] =>
    nodes.flatMap((node) => {
      if (!isElement(node)) return Array.from(node.replace(/\s/g, ''), (letter) => letter + open.join())
      const name = node.name === 's' ? 'del' : node.name
      return lettersOf(node.children, ['p', 'span', 'a'].includes(name) ? open : [...new Set([...open, name])].sort())
    })

  fc.assert(
    fc.property(inside(['p', 'h2', 'blockquote'], inline), (html) => {
      expect(lettersOf(parseHtml(shown(html)))).toEqual(lettersOf(parseHtml(html)))
    }),
    { seed: 1, numRuns: 500 },
  )
})

test('a post of 1 MB is converted whole', () => {
  const paragraph = 'word '.repeat(200).trim()
  expect(convert(`<p>${paragraph}</p>`.repeat(1_000))).toBe(Array(1_000).fill(paragraph).join('\n\n'))
})

test.each([
  ['nested more than 200 deep', '<div>'.repeat(100_000)],
  ['nested more than 30 deep', '<ul><li>a'.repeat(60)],
  ['over 2 MB', 'a'.repeat(2 ** 21 + 1)],
  ['more than 100,000 lines or HTML elements', '<br>'.repeat(100_001)],
  ['over 2 MB', `<a href="/${'a'.repeat(100_000)}">${'<p>b</p>'.repeat(1_000)}</a>`],
])('HTML that is %s is refused', (cause, html) => {
  expect(() => convert(html)).toThrow(cause)
})

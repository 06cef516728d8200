import fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { expect, test } from 'vitest'
import { markdown } from './parse-markdown'
import { sanitize } from './sanitize'
import { sanitizePlain } from './sanitize-plain'

const RUNS = { seed: 17, numRuns: Number(process.env.PRESSTIME_TEST_RUNS ?? 1500) }

const joined = (pieces: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((each) => each.join(''))

/** Checks the shortcut against the sanitizer, and gives the share of the inputs that took it. */
function shareTaken(inputs: fc.Arbitrary<string>): number {
  let taken = 0
  const agrees = (html: string) => {
    const plain = sanitizePlain(html)
    if (plain === undefined) return
    taken += 1
    const notes: string[] = []
    expect(plain).toBe(sanitize(html, undefined, (kind) => notes.push(kind)))
    expect(notes).toEqual([])
  }
  fc.assert(fc.property(inputs, agrees), RUNS)
  return taken / RUNS.numRuns
}

test('Markdown is sanitized by the shortcut exactly as by the sanitizer', () => {
  const source = joined(
    [
      'word',
      ' ',
      '\n',
      '\n\n',
      '  \n',
      '\t',
      '\r',
      '\f',
      '\u00a0',
      '\ud83d',
      'é😀',
      '*',
      '**',
      '~~',
      '`',
      '"',
      "'",
      '\\',
    ]
      .concat('&', '&amp;', '&quot;', '&#13;', '&copy;', '<', '>', '\n# ', '\n> ', '\n- ', '\n  - ', '\n3. ', '\n---\n')
      .concat('\n```', '\n```js\n', '\n```c++ x\n', '\n```a"b\n', '\n    ', '\n\n|a|b|\n|:-|-:|\n', '|', '[', '![', ']')
      .concat('](/a)', '](#a "t&")', '](https://example.com/?a=1&b="2")', '](/a "")', ']()', '](data:image/png;,a)')
      .concat('](tel:1)', '](//a)', '[a](/a)', '![](/a.png)', '![a "b" <](/a \'c\')', 'https://example.com', '<br>'),
    16,
  )
  expect(shareTaken(source.map((text) => markdown.render(text)))).toBeGreaterThan(0.5)
})

test('so is any nesting of tags with any attributes, or else the shortcut declines', () => {
  const name = fc.constantFrom(
    ...'p h2 blockquote pre ul ol li table thead tbody tr th td em a code b script'.split(' '),
  )
  const attributes = fc.constantFrom(
    ...[
      '',
      '',
      '',
      '',
      '',
      '',
      '',
      '',
      ' /',
      ' href="/a"',
      ' href="/a"',
      ' href="javascript:a"',
      ' href="/" onclick="a"',
    ],
    ...[' href="/a>b"', ' class="language-a"', ' class="language-a b"', ' start="2"', ' style="text-align:left"'],
  )
  const leaf = fc.constantFrom(
    ...[
      'a',
      '',
      '"',
      '&quot;',
      '&amp;quot;',
      '&',
      '&lt',
      '>',
      '<',
      '\0',
      '\r\n',
      '<br>',
      '<br/>',
      '<hr />',
      '</p>',
      '<p>',
    ],
    ...[
      '<img src="/a" alt="&quot;">',
      '<img src="data:a" alt="">',
      '<img src="/" alt="" onerror="a">',
      '</br>',
      '<!---->',
    ],
  )
  const { html } = fc.letrec<{ html: string }>((tie) => ({
    html: fc.oneof(
      { maxDepth: 4 },
      leaf,
      fc
        .tuple(name, attributes, fc.array(tie('html'), { maxLength: 2 }))
        .map(([tag, given, inside]) => `<${tag}${given}>${inside.join('')}</${tag}>`),
    ),
  }))
  expect(shareTaken(html)).toBeGreaterThan(0.2)
})

test('an address is normalized as markdown-it would', () => {
  const original = new MarkdownIt()
  const start = fc.constantFrom('https://', 'http://a', 'https://example.com', '/', '')
  const rest = joined([...'aZ0-_./~=&?#%:@ é', 'xn--', '//', 'a'.repeat(31), `.${'b'.repeat(60)}`], 8)
  const agrees = (...parts: string[]) => {
    expect(markdown.normalizeLink(parts.join(''))).toBe(original.normalizeLink(parts.join('')))
  }
  fc.assert(fc.property(start, rest, agrees), RUNS)
})

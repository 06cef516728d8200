import { expect, test } from 'vitest'
import { wordpressToMarkdown } from './to-markdown'

test.each([
  ['One\r\ntwo<br />\r\nthree\r\n \r\nFour', 'One\\\ntwo\\\nthree\n\nFour'],
  ['<strong>One\n\nTwo</strong>', '**One**\n\n**Two**'],
  ['One\n<ul>\n<li>a\nb</li>\n</ul>\nTwo', 'One\n\n- a\\\n  b\n\nTwo'],
  ['<pre>a\n\n  b</pre>', '```\na\n\n  b\n```'],
  ['<a\nhref="/a">b</a>', '[b](/a)'],
  ['One\n\n<!--more-->\n\nTwo', 'One\n\nTwo'],
  ['Watch:\nhttps://video.example/?v=a_b&amp;t=1', 'Watch:\\\n<https://video.example/?v=a_b&t=1>'],
  ['<!-- wp:paragraph -->\n<p>One\ntwo</p>\n<!-- /wp:paragraph -->', 'One two'],
])('%j has the paragraphs and breaks that WordPress shows', (html, markdown) => {
  expect(wordpressToMarkdown(html)).toBe(markdown)
})

const FIGURE = '<figure>\n\n[![A](/a.png)](/a)\n\n<figcaption>The <em>end</em></figcaption>\n\n</figure>'
const IMAGE = '<a href="/a"><img src="/a.png" alt="A"></a>'

test.each([
  [`[caption id="attachment_1" width="9"]${IMAGE}The <em>end</em>[/caption]`, FIGURE],
  [`[caption caption="The end"]${IMAGE}[/caption]`, FIGURE.replace(/<\/?em>/g, '')],
  ['[embed width="9"]https://video.example/1[/embed]', '<https://video.example/1>'],
  ['[audio mp3="/a.mp3"][/audio]', '<audio src="/a.mp3" controls></audio>'],
  ["[video src='/a.mp4' poster=/a.png]", '<video src="/a.mp4" poster="/a.png" controls></video>'],
  ['[video src="https://video.example/watch?v=1"]', '<https://video.example/watch?v=1>'],
  ['[[gallery]]', '\\[gallery]'],
])('%s becomes what it stands for', (html, markdown) => {
  expect(wordpressToMarkdown(html)).toBe(markdown)
})

test("a plugin's shortcode stays as text with a note, and prose in brackets gets none", () => {
  const notes = new Set<string>()
  expect(wordpressToMarkdown('[form id="1"] [box]a[/box] [sic]', { notes })).toBe(
    '\\[form id="1"] \\[box]a\\[/box] \\[sic]',
  )
  expect([...notes]).toEqual(['These shortcodes stay as text: [form], [box].'])
})

test('a gallery that is repeated past the size of a post is refused', () => {
  const gallery = () => Array.from({ length: 1_000 }, () => ({ url: '/a.png', alt: '', caption: '' }))
  expect(() => wordpressToMarkdown('[gallery]'.repeat(10_000), { notes: new Set(), gallery })).toThrow('over 2 MB')
})

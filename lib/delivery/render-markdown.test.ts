import { describe, expect, test } from 'vitest'
import { renderMarkdown } from './render-markdown'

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
    ['</div></main><div>a', '<div>a</div>'],
  ])('makes %s harmless', (body, html) => {
    expect(renderMarkdown(body).trim()).toBe(html)
  })

  test.each([
    ['unclosed elements', '<div>'.repeat(200_000)],
    ['empty drawings', '<svg/>'.repeat(20_000)],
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

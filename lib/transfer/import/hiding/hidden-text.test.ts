import { expect, test } from 'vitest'
import { convertHiddenText } from './hidden-text'

test.each([
  ['a {% comment %}x{% endcomment %} b', 'a <!-- x --> b'],
  ['a\n\n{%- comment -%}\nx\n\ny\n{%- endcomment -%}\n\nb', 'a\n\n<!-- x\n\ny -->\n\nb'],
  ['- a {% comment %}x\n\ny | z{% endcomment %}', '- a <!-- x y &#124; z -->'],
  ['a {% comment %}x --> y', 'a <!-- x --&gt; y -->'],
  ['a {% # x %} b {# y #}', 'a <!-- x --> b <!-- y -->'],
  ['a {/* x */} b {{/* y */}}', 'a <!-- x --> b <!-- y -->'],
  ['a {{< comment >}}x{{< /comment >}} {{!-- y --}}', 'a <!-- x --> <!-- y -->'],
  ['a {{! x }} b <%# y -%>', 'a <!-- x --> b <!-- y -->'],
  ['a {::comment}x{:/} %%y%%', 'a <!-- x --> <!-- y -->'],
  ['[//]: # (x)\n\na', '<!-- [//]: # (x) -->\n\na'],
  ['it`s\n\n%%x%% and `code`', 'it`s\n\n<!-- x --> and `code`'],
  ['```\na\n```\n%%x%%', '```\na\n```\n<!-- x -->'],
])('the comment in %j is kept for editors only', (text, body) => {
  expect(convertHiddenText(text)).toEqual({ body, reason: expect.stringContaining('comment') })
})

test.each([
  '{% if site.staging %}x{% endif %}',
  '{% liquid\n  comment\n  x\n  endcomment\n%}',
  '{% capture unused %}x{% endcapture %}',
  '{{% hugo-encryptor "key" %}}x{{% /hugo-encryptor %}}',
  '<MembersOnly>x</MembersOnly>',
  '::: {.content-hidden}\nx\n:::',
  '<div hidden>x</div>',
  '<p style="display : none">x</p>',
])('%j may have been hidden, and stays as it is', (body) => {
  expect(convertHiddenText(body)).toEqual({ body, reason: expect.stringContaining('here') })
})

test.each([
  '## One {#one}\n\n## Two {#two .wide}\n\n#}',
  '`{% comment %}x{% endcomment %}` and ``a ` %%x%%``',
  '~~~\n{# x #}\n```\n%% y %%\n~~~',
  '{% raw %}{% comment %}x{% endcomment %}{% endraw %}',
  '{{< mermaid >}}\n%% a\n%% b\n{{< /mermaid >}}',
  'Up 100%% {% include a.html %} {{< note >}}x{{< /note >}}',
  '[top]: #top\n<img alt="a hidden door" aria-hidden="true" src="a.png">',
])('%j hides nothing', (body) => expect(convertHiddenText(body)).toEqual({ body, reason: undefined }))

test('Jekyll hid a comment inside code too', () => {
  const body = '```\n{% comment %}x{% endcomment %}\n```'
  expect(convertHiddenText(body, { isJekyll: true })).toEqual({ body, reason: expect.stringContaining('Liquid') })
})

import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { toContent, type Content, type LocaleContent } from '@/lib/content/documents/content'
import { bringsNothing, mergeContent, type Choice, type Merged } from './merge-content'
import { requireSavable } from './settle-overlaps'

const page = (body: string, more: Partial<LocaleContent> = {}): Content =>
  toContent({ path: 'prices', locales: { en: { title: 'Prices', body, ...more } } })

const merge = (base: string, ours: string, theirs: string, choices?: Choice[]): Merged =>
  mergeContent({ base: page(base), ours: page(ours), theirs: page(theirs) }, choices)

/** The merged body, with each overlap written as `[base|ours|theirs]`. */
function marked(...texts: [base: string, ours: string, theirs: string]): string {
  const choices = merge(...texts).overlaps.map(({ base, ours, theirs }) => ({ text: `[${base}|${ours}|${theirs}]` }))
  return merge(...texts, choices).content.locales.en!.body
}

const DAY = 'Day pass: it costs 500 yen per adult'
const FIXED = DAY.replace('500', '800')
const NIGHT = 'Night pass: it costs 800 yen per adult'
const BUS = 'Bus ticket: it costs 500 yen per adult'

type Case = [name: string, base: string, ours: string, theirs: string, merged: string]

function expectMerged(...[, base, ours, theirs, merged]: Case): void {
  expect(marked(base, ours, theirs)).toBe(merged)
  if (!merged.includes('|')) expect(marked(base, theirs, ours)).toBe(merged)
}

// prettier-ignore
test.each<Case>([
  ['different paragraphs', 'One.\n\nTwo.\n\nThree.', 'First.\n\nTwo.\n\nThree.', 'One.\n\nTwo.\n\nThird.', 'First.\n\nTwo.\n\nThird.'],
  ['neighbouring lines', '- tea\n- milk', '- green tea\n- milk', '- tea\n- oat milk', '- green tea\n- oat milk'],
  ['a paragraph removed, and the next edited', 'Old news.\n\nWe open at 9.', 'We open at 9.', 'Old news.\n\nThey open at 9.', 'They open at 9.'],
  ['neighbouring paragraphs removed', 'One.\n\nTwo.\n\nThree.\n\nFour.', 'One.\n\nThree.\n\nFour.', 'One.\n\nTwo.\n\nFour.', 'One.\n\nFour.'],
  ['a sentence and a paragraph added at the end', 'One.', 'One. More.', 'One.\n\nTwo.', 'One. More.\n\nTwo.'],
  ['neighbouring words', 'It costs 500 yen.', 'It costs 800 yen.', 'It costs 500 euros.', 'It costs 800 euros.'],
  ['a paragraph wrapped anew', 'The day pass\ncosts 500 yen for each adult\nand is sold at the gate', 'The day pass costs 500 yen for\neach adult and is sold at the gate', 'The day pass\ncosts 800 yen for each adult\nand is sold at the gate', 'The day pass costs 800 yen for\neach adult and is sold at the gate'],
  ['one Japanese sentence', '一日券は大人500円です。', '一日券は学生も大人500円です。', '一日券は大人800円です。', '一日券は学生も大人800円です。'],
  ['one of many equal lines each', 'Same\n'.repeat(99), `${'Same\n'.repeat(9)}A\n${'Same\n'.repeat(79)}B\n${'Same\n'.repeat(9)}`, `${'Same\n'.repeat(49)}C\n${'Same\n'.repeat(49)}`, `${'Same\n'.repeat(9)}A\n${'Same\n'.repeat(39)}C\n${'Same\n'.repeat(39)}B\n${'Same\n'.repeat(9)}`],
])('both changes survive: %s', expectMerged)

// prettier-ignore
test.each<Case>([
  ['beside a line that reads like the fix', DAY, `${DAY}\n${NIGHT}`, FIXED, `${FIXED}\n${NIGHT}`],
  ['under a line that reads like the fault', DAY, `${BUS}\n${DAY}`, FIXED, `${BUS}\n${FIXED}`],
  ['between the two, and edited itself', DAY, `${BUS}\n${DAY} or child\n${NIGHT}`, FIXED, `${BUS}\n${FIXED} or child\n${NIGHT}`],
  ['in Japanese', '一日券は大人500円です。', 'バス券は大人500円です。一日券は大人500円です。夜間券は大人800円です。', '一日券は大人800円です。', 'バス券は大人500円です。一日券は大人800円です。夜間券は大人800円です。'],
])('a fix goes to its own line: %s', expectMerged)

// prettier-ignore
test.each([
  ['beside new lines', DAY, `${BUS}\n${FIXED}\n${NIGHT}`, FIXED],
  ['among other changes to its sentence', DAY, 'Day ticket: this is 800 yen for an adult', FIXED],
  ['as an added paragraph, with another after it', 'One.', 'First.\n\nSorry.\n\nMore.', 'One.\n\nSorry.'],
  ['as a removal, within a larger one', 'One.\n\nTwo.\n\nThree.\n\nFour.', 'One.\n\nFour.', 'One.\n\nThree.\n\nFour.'],
  ['in Japanese, right beside another change', '一日券は大人500円です。', '一日券はおとな800円です。', '一日券は大人800円です。'],
])('a fix typed by hand is recognised: %s', (_, base, ours, theirs) => {
  expect(bringsNothing(merge(base, ours, theirs), page(ours))).toBe(true)
})

// prettier-ignore
test.each<Case>([
  ['a number', 'It costs 1,200.50 now.', 'It costs 1,300.50 now.', 'It costs 1,200.75 now.', 'It costs [1,200.50|1,300.50|1,200.75] now.'],
  ['a time', 'We open at 10:30 daily.', 'We open at 11:30 daily.', 'We open at 10:45 daily.', 'We open at [10:30|11:30|10:45] daily.'],
  ['a Japanese word', '次は月曜日に開きます。', '次は火曜日に開きます。', '次は水曜日に開きます。', '次は[月曜日|火曜日|水曜日]に開きます。'],
  ['a number that ends like the other’s', '大人500円です。', 'おとな1800円です。', '大人800円です。', '[大人500|おとな1800|大人800]円です。'],
  ['a word, with the change next to it', 'Welcome to the old harbour museum.', 'Come to the old harbour museum.', 'Visit the old harbour museum.', '[Welcome to |Come to |Visit ]the old harbour museum.'],
  ['a number, without a change far from it', 'From Monday the basic plan costs 12 euros.', 'From Friday the basic plan costs 15 euros.', 'From Monday the basic plan costs 21 euros.', 'From Friday the basic plan costs [12|15|21] euros.'],
  ['two rewrites of a sentence', 'Hi. We will ship the update on Friday.', 'Hi. On Friday we ship the update.', 'Hi. We will release the new version on Friday.', 'Hi. [We will ship the update on Friday.|On Friday we ship the update.|We will release the new version on Friday.]'],
  ['rewrites of its two halves', 'The shop opens at nine and closes at five.', 'Nobody may enter before nine and closes at five.', 'The shop opens at nine every day except Sunday.', '[The shop opens at nine and closes at five.|Nobody may enter before nine and closes at five.|The shop opens at nine every day except Sunday.]'],
  ['a line removed and fixed', `${DAY}\nEnd`, 'End', `${FIXED}\nEnd`, `[${DAY}\n||${FIXED}\n]End`],
  ['a line that could have become either of two', DAY, `${BUS}\nDay pass: now 500 yen each`, FIXED, `[${DAY}|${BUS}\nDay pass: now 500 yen each|${FIXED}]`],
  ['two paragraphs added at one place', 'One.', 'One.\n\nMine.', 'One.\n\nTheirs.', 'One.[|\n\nMine.|\n\nTheirs.]'],
  ['a line moved and withdrawn', `${DAY}\nA\nB\nEnd`, `A\nB\n${DAY}\nEnd`, 'A\nB\nEnd', `[${DAY}\nA\nB\n|A\nB\n${DAY}\n|A\nB\n]End`],
])('an overlap is whole, and is not guessed: %s', expectMerged)

test('an overlap has the words around it, and each choice settles its own', () => {
  const texts = ['It costs 5.\n\nIt takes 6.', 'It costs 50.\n\nIt takes 60.', 'It costs 7.\n\nIt takes 8.'] as const
  expect(merge(...texts).overlaps[0]).toMatchObject({ field: 'body', before: 'It costs ', after: '.' })
  expect(merge(...texts, ['theirs', { text: 'ages' }]).content).toEqual(page('It costs 7.\n\nIt takes ages.'))
})

describe('beyond the body', () => {
  const text = page(DAY).locales.en!
  const base = { ...page(DAY), locales: { en: text, de: text, fr: text } }

  test('the path, the byline, the image, the title, the summary and locales come from whoever changed them', () => {
    const ours = { ...base, path: 'fares', locales: { en: { ...text, title: 'Fares' }, de: text, es: text } }
    const details = { byline: 'The desk', leadImage: '/a.png' }
    const theirs = { ...base, ...details, locales: { en: { ...text, summary: 'Up.' }, fr: text, ja: text } }
    const locales = { en: { ...text, title: 'Fares', summary: 'Up.' }, es: text, ja: text }
    expect(mergeContent({ base, ours, theirs })).toEqual({
      content: { path: 'fares', ...details, locales },
      overlaps: [],
    })
  })

  test('two paths overlap, and so does a locale that one removed and the other edited', () => {
    const sides = {
      base,
      ours: { ...base, path: 'fares/day', locales: { en: text, fr: text } },
      theirs: { ...base, path: 'prices/night', locales: { ...base.locales, de: { ...text, body: FIXED } } },
    }
    expect(mergeContent(sides)).toMatchObject({
      content: sides.ours,
      overlaps: [{ field: 'path' }, { field: 'locale' }],
    })
    expect(mergeContent(sides, ['theirs', 'theirs']).content).toEqual(sides.theirs)
  })

  test('removals that would leave no locale are overlaps', () => {
    const merged = mergeContent({
      base,
      ours: { ...base, locales: { en: text } },
      theirs: { ...base, locales: { de: text } },
    })
    expect(merged.overlaps.map(({ locale }) => locale)).toEqual(['en', 'de'])
  })

  test('extra fields merge key by key, at any depth', () => {
    const [base, ours, theirs] = [
      { seo: { title: 'A', index: true }, tags: ['a'], old: 1, constructor: 1 },
      { seo: { title: 'B', index: true, own: 1 }, tags: ['a', 'b'], old: 1 },
      { seo: { title: 'C', index: false }, tags: ['c'], constructor: 1 },
    ].map((fields) => page(DAY, { fields })) as [Content, Content, Content]
    expect(mergeContent({ base, ours, theirs }).overlaps).toMatchObject([
      { key: ['seo', 'title'], format: 'text', base: 'A', ours: 'B', theirs: 'C' },
      { key: ['tags'], format: 'json' },
    ])
    expect(mergeContent({ base, ours, theirs }, ['theirs', { text: '["b", "c"]' }]).content).toEqual(
      page(DAY, { fields: { seo: { title: 'C', index: false, own: 1 }, tags: ['b', 'c'] } }),
    )
    expect(() => mergeContent({ base, ours, theirs }, ['ours', { text: 'b, c' }])).toThrow('is not JSON')
  })

  test('without a base, texts that differ overlap', () => {
    expect(mergeContent({ base: null, ours: page(DAY), theirs: page(FIXED) }).overlaps).toMatchObject([
      { field: 'body', base: '', ours: DAY, theirs: FIXED },
    ])
  })

  test('a result that could not be saved is refused in plain words', () => {
    expect(() => requireSavable(page(DAY, { title: ' ' }))).toThrow('The merged text cannot be saved. Enter a title.')
    expect(() => requireSavable(page('a'.repeat(2 ** 20)))).toThrow(expect.objectContaining({ code: 'TOO_LARGE' }))
  })
})

test('past its allowance a merge gives one larger overlap, and either side of it is whole', () => {
  const [base, ours, theirs] = ['500', '600', '700'].map((price) =>
    Array.from({ length: 700 }, (_, row) => `Row ${row} costs ${price} yen`).join('\n'),
  ) as [string, string, string]
  const { content, overlaps } = merge(base, ours, theirs)
  expect([content, overlaps.length]).toEqual([page(ours), 501])
  expect(
    merge(
      base,
      ours,
      theirs,
      overlaps.map(() => 'theirs'),
    ).content,
  ).toEqual(page(theirs))
})

test.each([
  ['repeated lines', 'a\n'.repeat(500_000)],
  ['one endless sentence', 'a '.repeat(500_000)],
])('a megabyte of %s merges at its two ends', (_, text) => {
  expect(marked(text, `First ${text}`, `${text}last`) === `First ${text}last`).toBe(true)
})

describe.each([
  { script: 'Latin', words: 'the pass costs yen per adult and opens on Monday'.split(' '), space: ' ', stop: '.' },
  { script: 'Japanese', words: '券 は 大人 円 です 月曜日 に 開く バス 料金'.split(' '), space: '', stop: '。' },
])('in $script text', ({ words, space, stop }) => {
  const OPTIONS = { seed: 16, numRuns: 60 }
  const sentence = fc.record({
    words: fc.array(fc.constantFrom(...words), { minLength: 6, maxLength: 10 }),
    gap: fc.constantFrom(space, '\n', '\n\n'),
    ours: fc.constantFrom('none', 'replace', 'insert', 'delete'),
    theirs: fc.constantFrom('none', 'replace', 'insert', 'delete'),
  })

  test('edits that do not overlap both survive', () => {
    // Each side edits its own end of a sentence. A number in the middle tells the sentences apart.
    const edit = (word: string, how: string, fresh: string): string[] =>
      ({ replace: [fresh], insert: [word, fresh], delete: [] })[how] ?? [word]
    const property = fc.property(fc.array(sentence, { minLength: 1, maxLength: 8 }), (sentences) => {
      const write = (our: boolean, their: boolean): string =>
        sentences
          .map(({ words: [first = '', last = '', ...rest], gap, ours, theirs }, index) => {
            const start = edit(first, our ? ours : 'none', space ? 'fresh' : '新鮮')
            const end = edit(last, their ? theirs : 'none', space ? 'ripe' : '完熟')
            return [...start, `${index}0`, ...rest, `${index}1`, ...end].join(space) + stop + gap
          })
          .join('')
      expect(marked(write(false, false), write(true, false), write(false, true))).toBe(write(true, true))
    })
    fc.assert(property, OPTIONS)
  })

  test('paragraphs that are added, removed or rewritten apart from each other all stay so', () => {
    const step = fc.record({
      side: fc.constantFrom('ours', 'theirs'),
      how: fc.constantFrom('add', 'remove', 'rewrite'),
    })
    const property = fc.property(fc.array(fc.tuple(sentence, step), { minLength: 1, maxLength: 6 }), (steps) => {
      const write = (...sides: string[]): string =>
        steps
          .flatMap(([{ words }, { side, how }], index) => {
            const [old, fresh] = [
              [index, ...words],
              [...words.toReversed(), index],
            ].map((all) => all.join(space) + stop)
            const edited = { add: [old, fresh], remove: [], rewrite: [fresh] }[how]
            return [...(sides.includes(side) ? edited : [old]), `# ${index}`]
          })
          .join('\n\n')
      expect(marked(write(), write('ours'), write('theirs'))).toBe(write('ours', 'theirs'))
    })
    fc.assert(property, OPTIONS)
  })
})

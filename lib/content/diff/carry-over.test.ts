import { expect, test } from 'vitest'
import { toContent } from '@/lib/content/documents/content'
import { carryOver } from './carry-over'

const page = (body: string, more = {}) =>
  toContent({ path: 'prices', locales: { en: { title: 'Prices', body, ...more } } })

const LIVE = 'From Monday the basic plan costs 12 euros a month, and the rest stay as they are.'
const FIXED = LIVE.replace('12', '21')

test('a fix lands in a draft that changed other words of the same paragraph', () => {
  const draft = `A new opening.\n\n${LIVE.replace('Monday', 'Tuesday')} And more.`
  expect(carryOver(page(LIVE), page(FIXED), page(draft))).toEqual({
    content: page(draft.replace('12', '21')),
    whole: true,
  })
})

test.each([
  ['a changed word', LIVE, FIXED],
  ['words added at the end', LIVE, `${LIVE} Sorry.`],
  ['words taken out', LIVE, LIVE.replace('basic plan ', '')],
  ['one of two equal passages', `${LIVE}\n\n${LIVE}`, `${FIXED}\n\n${LIVE}`],
])('a draft that has the fix already is left as it is: %s', (_, live, fixed) => {
  const draft = page(fixed.replace('From', 'Starting'))
  expect(carryOver(page(live), page(fixed), draft)).toEqual({ content: draft, whole: true })
})

test('where the draft changed the same words, it keeps its own and says that the fix is not whole', () => {
  const draft = page(LIVE.replace('12', '15'))
  expect(carryOver(page(LIVE), page(FIXED, { title: 'New prices' }), draft)).toEqual({
    content: page(LIVE.replace('12', '15'), { title: 'New prices' }),
    whole: false,
  })
})

test('a summary, a byline, extra fields and an added locale are carried too, and the path stays the draft’s', () => {
  const fixed = toContent({
    path: 'prices',
    byline: 'The desk',
    locales: {
      en: { title: 'Prices', summary: 'Up.', body: LIVE, fields: { tags: ['money'] } },
      de: { title: 'Preise', body: 'Höher.' },
    },
  })
  const { content, whole } = carryOver(page(LIVE), fixed, { ...page(LIVE), path: 'pricing' })
  expect({ content, whole }).toEqual({ content: { ...fixed, path: 'pricing' }, whole: true })
})

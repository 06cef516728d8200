import { expect, test } from 'vitest'
import { describeForecast, ONCE_APPROVED, sentenceOf } from './wording'

const pages = (publications: number, removals = 0) => ({ publications, removals })

test.each([
  [pages(3), pages(0), 0, '3 pages will go live on Monday.'],
  [pages(1), pages(2), 0, '1 page will go live on Monday. 2 more will go live only once a second person approves.'],
  [
    pages(0),
    pages(2, 1),
    0,
    '2 pages will go live and 1 will be unpublished on Monday, once a second person approves.',
  ],
  [
    pages(0, 1),
    pages(1),
    0,
    '1 page will be unpublished on Monday. 1 more will go live only once a second person approves.',
  ],
  [pages(1), pages(0), 1, '1 page will go live on Monday. 1 takedown is of a page that is not set to be live by then.'],
  [
    pages(0),
    pages(0),
    2,
    'Nothing will change on Monday. 2 takedowns are of pages that are not set to be live by then.',
  ],
])('a sentence counts only what will happen: %o ready, %o waiting, %i idle', (ready, waiting, idle, sentence) => {
  expect(sentenceOf(describeForecast({ ready, waiting, idle }, ONCE_APPROVED), 'on Monday')).toBe(sentence)
})

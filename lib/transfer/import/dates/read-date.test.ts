import { expect, test } from 'vitest'
import { readDate } from './read-date'

const day = '2027-04-25'

test.each([
  '2027-04-25',
  ' 2027-4-25 ',
  '2027/04/25',
  '2027. 4. 25.',
  '2027年4月25日',
  '20270425',
  '25.04.2027',
  '25. 4. 2027',
  '25-04-2027',
  '4/25/27',
  '\u200e4/\u200e25/\u200e2027',
  '25 Apr 2027',
  '25-Apr-27',
  'Apr-25-27',
  '25 Apr 27',
  "Apr 25 '27",
  '25APR2027',
  '25th of April, 2027',
  'Apr. 25, 2027',
  'Sunday, April 25th, 2027',
  '2027-04-25 (Sun)',
  'So., 25. April 2027',
  'dimanche 25 avril 2027',
  '25 de abril de 2027',
  '25 kwietnia 2027',
])('%s is a day with no time', (text) => {
  expect(readDate(text)).toEqual({ day })
})

test.each([
  ['2027-04-25T14:30', { time: '14:30' }],
  ['2027-4-25 9:05:07', { time: '09:05:07' }],
  ['2027-04-25T14:30:00.123456Z', { time: '14:30:00.123', offset: 'Z' }],
  ['2027-04-25T14:30-05:00', { time: '14:30', offset: '-05:00' }],
  ['2027-04-25 14:30:00 +0200', { time: '14:30', offset: '+02:00' }],
  ['2027-04-25 14:30:00-07', { time: '14:30', offset: '-07:00' }],
  ['2027-04-25 14:30 UTC', { time: '14:30', offset: 'Z' }],
  ['20270425T143000Z', { time: '14:30', offset: 'Z' }],
  ['4/25/2027 2:30 PM', { time: '14:30' }],
  ['4/25/2027, 2:30:00\u202fPM', { time: '14:30' }],
  ['4/25/2027\u00a02:30\u00a0p.m.', { time: '14:30' }],
  ['4/25/2027 2pm', { time: '14:00' }],
  ['4/25/2027 12:00 AM', { time: '00:00' }],
  ['4/25/2027 12:15 PM', { time: '12:15' }],
  ['25/04/2027 à 14h30', { time: '14:30' }],
  ['25.04.2027 - 14.30 Uhr', { time: '14:30' }],
  ['April 25th, 2027 at 2:30 PM', { time: '14:30' }],
  ['April 25, 2027 at noon ET', { time: '12:00', timeZone: 'America/New_York' }],
  ['April 25, 2027 9:00 PT', { time: '09:00', timeZone: 'America/Los_Angeles' }],
  ['25 Apr 2027 9:00 asia/kolkata', { time: '09:00', timeZone: 'Asia/Kolkata' }],
  ['25 Apr 2027 9:00 CEST', { time: '09:00', offset: '+02:00', timeZone: 'Europe/Paris' }],
  ['Sun, 25 Apr 2027 14:30:00 +0530', { time: '14:30', offset: '+05:30' }],
  ['Sun, 25 Apr 2027 14:30:00 CST', { time: '14:30', offset: '-06:00' }],
  ['Sun Apr 25 2027 14:30:00 GMT+0200 (Central European Summer Time)', { time: '14:30', offset: '+02:00' }],
])('%s keeps its time', (text, rest) => {
  expect(readDate(text)).toEqual({ day, ...rest })
})

test.each([
  ['Jul 08 2022', '2022-07-08'],
  ['Mar 2 2027', '2027-03-02'],
  ['mar. 2 févr. 2027', '2027-02-02'],
  ['1er août 2027', '2027-08-01'],
  ['3 Sept 2027', '2027-09-03'],
  ['04/04/2027', '2027-04-04'],
  ['25 Apr 50', '2050-04-25'],
  ['25 Apr 99', '1999-04-25'],
])('%s is %s', (text, expected) => {
  expect(readDate(text)).toEqual({ day: expected })
})

test.each(['', ' \u00a0', '0000-00-00', '0000-00-00 00:00:00', '0000-00-00T00:00:00Z'])('“%s” is no date', (text) => {
  expect(readDate(text)).toBeNull()
})

test('an order decides only between a day and a month that are both numbers before the year', () => {
  expect(readDate('03/04/2027', 'dmy')).toEqual({ day: '2027-04-03' })
  expect(readDate('03/04/2027', 'mdy')).toEqual({ day: '2027-03-04' })
  expect(readDate('2027-03-04', 'dmy')).toEqual({ day: '2027-03-04' })
  expect(() => readDate('25/04/2027', 'mdy')).toThrow('is not a real date with the month first')
})

test.each([
  ['03/04/2027', '“03/04/2027” could be 3 April 2027 or 4 March 2027'],
  ['2027-02-29', 'is not a real date'],
  ['31/02/2027', 'is not a real date'],
  ['25 Apr', 'has no year'],
  ['Apr 25 14:30', 'has no year'],
  ['Apr 25, 10 am', 'has no year'],
  ['4/25', 'has no year'],
  ['April 2027', 'is not a date'],
  ['now', '“now” is not a date. Write it like 2027-04-25'],
  ['46502', 'is not a date'],
  ['2027-04-25 25:00', 'has no time of day'],
  ['2027-04-25 14:30 AM', 'has no time of day'],
  ['2027-04-25 9:00-10:00', 'has no time of day'],
  ['2027-07-25 9:00 EST', '“EST” could be an hour off'],
  ['2027-07-25 9:00 BST', 'does not name one time zone'],
  ['2027-07-25 9:00 +2500', 'does not name one time zone'],
])('%s is refused', (text, message) => {
  expect(() => readDate(text)).toThrow(message)
})

test.each([
  'Jun 22–28',
  'Jun 8-14',
  'Jun 22..28',
  'June 29 - 05',
  'Mon Jun 22nd–28th',
  'Jun 22–28, 2027',
  'Jun 22/23',
  'Jun 22, 23',
  'Jun-22–28',
  '6-22–28',
  '22 Jun–28',
  '22 juin - 28 mar',
  '22.–28. Juni 2027',
  '22.06.27 - 10.07.27',
  '22.06.2027–10.07',
  '2027-04-25 - 2027-04-30',
  '6/22/27-6/28/27',
])('%s is more than one day, and its last number is neither a year nor a time', (text) => {
  expect(() => readDate(text)).toThrow('more than one day')
})

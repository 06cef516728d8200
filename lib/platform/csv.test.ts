import { expect, test } from 'vitest'
import { escapeForSpreadsheet } from './csv'

test.each([
  ...['=1+1', '+44 20', '-x', '@x', '\tx', '\rx', '  =x', '\u200b=x', '＝x', "'Tis"],
  ...[
    '007',
    '1e5',
    '1234567890123456789',
    '1/2',
    '50%',
    '$5',
    '(3)',
    '12:30 PM',
    'March 3',
    'SEPT2',
    '２０２７',
    '3月1日',
  ],
  ...['TRUE', 'false', '#N/A', '#DIV/0!'],
])('%j is marked as text', (text) => {
  expect(escapeForSpreadsheet(text)).toBe(`'${text}`)
})

test.each(['', 'Budget 2027', '10 ways to save', 'May', 'a=b', 'True north', '東京 2027', 'افتتاح 3'])(
  '%j is left as it is',
  (text) => {
    expect(escapeForSpreadsheet(text)).toBe(text)
  },
)

import { expect, test } from 'vitest'
import { parseExactJson } from './exact-numbers'

const KEPT = '0 -0.0 0e-999 1.10 9007199254740991 1e21 10000000000000000000 6.02214076E23 5e-324 0.30000000000000004'

test.each([...KEPT.split(' '), '0.10000000000000001', '1.7976931348623157e308'])('%s is kept', (number) => {
  expect(parseExactJson(`[${number}, "\\\\", "\\" 1234567890123456789"]`)).toEqual([
    Number(number),
    '\\',
    '" 1234567890123456789',
  ])
})

test.each([
  '1234567890123456789',
  '1234567890123456800',
  '9007199254740993',
  '3.141592653589793238',
  '1e-400',
  '1e400',
])('%s would not be, and so is infinite', (number) => {
  expect(parseExactJson(`{"a": ["\\\\", ${number}, -${number}]}`)).toEqual({ a: ['\\', Infinity, -Infinity] })
})

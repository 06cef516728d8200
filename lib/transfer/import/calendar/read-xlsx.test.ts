import { expect, test } from 'vitest'
import { LIMITS } from '@/lib/platform/limits'
import type { ReadOptions, ReadResult } from '@/lib/transfer/import/entry'
import { sourceOf } from '@/lib/transfer/import/source'
import { CALENDAR_SETTING, linesOf } from '@/test/calendars'
import { xlsxOf, type Cell, type TestSheet } from '@/test/xlsx'
import { readXlsx } from './read-xlsx'

const read = async (file: TestSheet[] | Buffer, setting: Partial<ReadOptions> = {}): Promise<ReadResult> =>
  readXlsx(sourceOf('plan.xlsx', Array.isArray(file) ? await xlsxOf(file) : file), { ...CALENDAR_SETTING, ...setting })
const sheet = (name: string, ...rows: Cell[][]): TestSheet => ({
  name,
  rows: [['Title', 'Date', 'Time', 'Status'], ...rows],
})
const day = new Date('2027-04-25')

test('date and time cells are wall times, and midnight is a time only in a cell that shows one', async () => {
  const plan = sheet(
    'Plan',
    ['A', day],
    [],
    ['B', { serial: 46502.6041666666 }],
    ['C', day, { serial: 0.604166666666 }],
    ['D', day, { serial: 0 }],
    ['E', { type: 'd', value: '2027-04-25T14:30:00' }],
    ['F', { type: 'd', value: '2027-04-25T00:00:00' }],
    [1984, '25 Apr 2027'],
    [day, null],
    ['G', { serial: 46502 }],
  )
  expect(linesOf(await read([plan]))).toEqual([
    '2 A scheduled 2027-04-25T07:00Z',
    '4 B scheduled 2027-04-25T12:30Z',
    '5 C scheduled 2027-04-25T12:30Z',
    '6 D scheduled 2027-04-24T22:00Z',
    '7 E scheduled 2027-04-25T12:30Z',
    '8 F scheduled 2027-04-25T07:00Z',
    '9 1984 scheduled 2027-04-25T07:00Z',
    '10 2027-04-25 draft undated',
    '11 G scheduled 2027-04-24T22:00Z',
  ])
})

test.each(['1', 'true'])('a workbook with date1904="%s" counts its days from 1904', async (date1904) => {
  const file = await xlsxOf([sheet('Plan', ['A', { serial: 45040 }, { serial: 0.5 }])], { date1904 })
  expect(linesOf(await read(file))).toEqual(['2 A scheduled 2027-04-25T10:00Z'])
})

test("a formula's error, a bare number and a date out of range are their rows' errors", async () => {
  const plan = sheet('Plan', ['A', day, null, { type: 'e', value: '#REF!' }], ['B', 46502], ['C', { serial: 1e12 }])
  expect(linesOf(await read([plan]))).toEqual([
    expect.stringContaining('error: Column “Status”: “#REF!”'),
    expect.stringContaining('error: Column “Date”: “46502” is a number. Format the column as dates'),
    expect.stringContaining('error: Column “Date”'),
  ])
})

test('the calendar is found behind a read-me, and another sheet can be chosen', async () => {
  const sheets = [
    { name: 'About', rows: [['How to use this'], ['Title', 'What it is called'], ['Date', 'Such as 2027-04-25']] },
    sheet('Read me', ['Example', day]),
    { ...sheet('Old', ['Old', day]), hidden: true },
    sheet('April', ['A', day]),
    sheet('May', ['B', day]),
  ]
  expect(await read(sheets)).toMatchObject({
    entries: [{ title: 'A' }],
    table: { sheet: 'April', sheets: ['About', 'Read me', 'Old', 'April', 'May'] },
    warnings: [expect.stringContaining('also a calendar on “Read me”, “Old”, “May”')],
  })
  expect(await read(sheets, { sheet: 'may' })).toMatchObject({ entries: [{ title: 'B' }], warnings: [] })
  await expect(read(sheets, { sheet: 'June' })).rejects.toThrow('no sheet named “June”. Choose one of “About”')
})

test('cells that are only formatted are passed over, and cells with no address are read', async () => {
  const after =
    '<row><c t="inlineStr"><is><t>B</t></is></c><c s="2"><v>46502</v></c></row>' +
    '<row r="1048576" ht="20"><c r="XFD1048576" s="1"/></row>'
  expect(linesOf(await read([{ ...sheet('Plan'), after }]))).toEqual(['2 B scheduled 2027-04-25T07:00Z'])
})

test('a stray value far away is refused by its address', async () => {
  const after = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
  await expect(read([{ ...sheet('Plan', ['A', day]), after }])).rejects.toThrow('reaches as far as XFD1048576')
})

test('a size over the limit, or one that is untrue, is refused', async () => {
  const claiming = async (size: number): Promise<Buffer> => {
    const file = await xlsxOf([sheet('Plan', ['A', day])])
    const entry = file.indexOf('PK\x01\x02')
    // As if deflated, because a stored file's two sizes must agree.
    file.writeUInt16LE(8, entry + 10)
    file.writeUInt32LE(size, entry + 24)
    return file
  }
  await expect(read(await claiming(LIMITS.importWorkbookBytes))).rejects.toThrow('at most 64 MB')
  await expect(read(await claiming(10))).rejects.toThrow('damaged')
})

test('what is not a workbook is refused with how to save it', async () => {
  await expect(read(Buffer.from('d0cf11e0a1b11ae1', 'hex'))).rejects.toThrow('“Excel Workbook (.xlsx)”')
  await expect(read([{ ...sheet('Plan', ['A', day]), after: '<row r="1"><c><v>1</v></c></row>' }])).rejects.toThrow(
    'cannot be read',
  )
})

test('a cell that is merged down several rows holds for each of them', async () => {
  const plan = sheet('Plan', ['A', day, null, 'Draft'], ['B'], ['C', null, '14:30'])
  const { entries } = await read([
    { name: 'Read me', rows: [['Notes']] },
    { ...plan, merged: ['B2:B4', 'D2:D3'] },
  ])
  expect(entries).toMatchObject([
    { intent: { to: 'draft' } },
    { intent: { to: 'draft', reason: 'Its status is “Draft”.' } },
    { intent: { to: 'scheduled', time: { at: new Date('2027-04-25T12:30Z') } } },
  ])
})

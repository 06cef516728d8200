import { describe, expect, test } from 'vitest'
import { escapeForSpreadsheet } from '@/lib/platform/csv'
import { LIMITS } from '@/lib/platform/limits'
import type { Entry, ImportedText, ReadOptions, ReadResult } from '@/lib/transfer/import/entry'
import { sourceOf } from '@/lib/transfer/import/source'
import { CALENDAR_SETTING, linesOf } from '@/test/calendars'
import { readCsv } from './read-csv'

const read = (text: string | Buffer, setting: Partial<ReadOptions> = {}): Promise<ReadResult> =>
  readCsv(sourceOf('plan.csv', Buffer.from(text)), { ...CALENDAR_SETTING, ...setting })
const lines = async (text: string, setting?: Partial<ReadOptions>): Promise<string[]> =>
  linesOf(await read(text, setting))
const dated = (...dates: string[]): string => `Title,Date\n${dates.map((date) => `A,${date}\n`).join('')}`
const days = async (text: string, setting?: Partial<ReadOptions>): Promise<(string | undefined)[]> =>
  (await lines(text, setting)).map((line) => /scheduled (.{10})/.exec(line)?.[1])
const load = async (entry?: Entry): Promise<ImportedText | undefined> =>
  entry?.kind === 'page' ? entry.load(() => Promise.resolve('')) : undefined

describe('files as people save them', () => {
  test.each([
    ['commas', 'Title,Date\n"Tea, café",2027-04-25', 2],
    ['semicolons, a BOM and CRLF', '\ufeffTitle;Date\r\nTea, café;25.04.2027\r\n', 2],
    ['tabs and CR', '\tTitle\tNotes\tDate\r\tTea, café\t\t25 Apr 2027\r', 2],
    ["Excel's separator line", 'sep=|\nTitle|Date\nTea, café|2027-04-25', 2],
    ['spaces and any case', ' TITLE , publish_date \n "Tea, café" , 2027-04-25 ', 2],
    ['a title full of commas', 'Plan, for April, May, June, July\n\nTitle;Date\n;\nTea, café;2027-04-25', 5],
    ['labels above the header', 'Title:,Plan,Date:,2027-01-01\nTitle,Date\n"Tea, café",2027-04-25', 3],
    ['a repeated header', ',,Title,Date\n,,title,date\n,,"Tea, café",2027-04-25\n,,,', 3],
    ['a cell of several lines', 'Title,Date,"Notes\nand\nlinks"\n"Tea,\ncafé",2027-04-25', 2],
    ['a code fence', '```csv\nTitle,Date\n"Tea, café",2027-04-25\n```\n', 3],
    ['separators at the ends of rows', 'Title,Date\n"Tea, café",2027-04-25,,', 2],
  ])('%s', async (_, text, row) => {
    expect(await lines(text)).toEqual([`${row} Tea, café scheduled 2027-04-25T07:00Z`])
  })

  test.each(['latin1', 'utf16le'] as const)('%s is refused with how to save it', async (encoding) => {
    await expect(read(Buffer.from('Title,Date\nCafé,2027-04-25', encoding))).rejects.toThrow('“CSV UTF-8”')
  })

  test('a loose quote is text, and one that swallows other cells is refused', async () => {
    const { entries } = await read('Title,Date\nA 5" disk,\n"Yes" means yes,\n"""No"", twice",')
    expect(entries.map(({ title }) => title)).toEqual(['A 5" disk', '"Yes" means yes', '"No", twice'])
    await expect(read('Title,Date\n\n"Open,2027-04-25\nB,2027-04-26')).rejects.toThrow('Row 3 opens a double quote')
    await expect(read('Title,Date\n"Open,2027-04-25\n"B",2027-04-26\nC,')).rejects.toThrow('Row 2 opens a double quote')
  })

  test('a row that an unquoted comma has shifted is an error', async () => {
    const found = await lines('Date,Title,Notes\n,Tea, cake,\n,Tea, cake,x\n,B,\n,C,')
    expect(found.slice(0, 2)).toEqual(Array(2).fill(expect.stringContaining('has 4 cells and the header has 3')))
    expect(found.slice(2)).toEqual(['4 B draft undated', '5 C draft undated'])
  })

  test('an empty file, and an endless row, are refused', async () => {
    await expect(read('')).rejects.toThrow('This file is empty')
    await expect(read(`Title,Date\n"${'a'.repeat(LIMITS.importRowBytes * 1.1)}`)).rejects.toThrow('Row 2 is over 4 MB')
  })

  test('so is a file of too many cells', async () => {
    const rows = `A${','.repeat(999)}x\n`.repeat(LIMITS.importCells / 1000)
    await expect(read(`Title,Date\n${rows}`)).rejects.toThrow('at most 10,000,000 cells')
  })
})

describe('columns', () => {
  test('the best header takes each role, and the layout says which', async () => {
    const { table } = await read('Plan\n,Due date,Date,Headline,Publish Date,Date,\n,,,A,2027-04-25,,note')
    expect(table).toMatchObject({
      sheets: [],
      headerRow: 2,
      headers: ['Due date', 'Date', 'Headline', 'Publish Date', 'Date (column F)', 'Column G'],
      examples: ['', '', 'A', '2027-04-25', '', 'note'],
      columns: { title: 'Headline', date: 'Publish Date', body: null },
    })
  })

  test('unknown headers are asked about, and can be chosen', async () => {
    const text = 'Spring, summer\nWas;Wann;Status\nA;2027-04-25;Idea'
    const table = { headerRow: 2, headers: ['Was', 'Wann', 'Status'] }
    await expect(read(text)).rejects.toMatchObject({ details: { asks: 'columns', table } })
    await expect(read(text, { columns: { title: 'Wer' } })).rejects.toThrow('“Wer”. Row 2 has “Was”, “Wann”, “Status”')
    await expect(read(text, { columns: { title: 'Was' } })).rejects.toThrow('No column of dates')
    expect(await lines(text, { columns: { title: 'Was', date: null } })).toEqual(['3 A draft undated'])
    expect(await days(text, { columns: { title: 'was', date: 'Wann', status: null } })).toEqual(['2027-04-25'])
  })

  test('a file with no header is told to add one', async () => {
    await expect(read('A,2027-04-25\nB,2027-04-26')).rejects.toThrow('no row of headers')
  })
})

describe('day and month order', () => {
  test.each([
    [['03/04/2027', '05/04/2027'], '“03/04/2027” in row 2 could be 3 April 2027 or 4 March 2027'],
    [['31/02/2027', '03/04/2027'], 'in row 3 could be'],
    [['25/04/2027', '04/26/2027'], '“04/26/2027” in row 3 has its month first'],
    [['25.04.2027', '4/25/2027', '03-04-2027'], 'in row 4 could be'],
  ])('is asked for %j', async (dates, message) => {
    await expect(read(dated(...dates))).rejects.toThrow(message)
    await expect(read(dated(...dates))).rejects.toMatchObject({
      details: { asks: 'dateOrder', table: { headerRow: 1 } },
    })
  })

  test('is settled for the column by any cell that is a date in one order only', async () => {
    const text = dated('03/04/2027', '05-04-2027', '25/04/2027')
    expect(await days(text)).toEqual(['2027-04-03', '2027-04-05', '2027-04-25'])
    expect((await read(text)).table?.dateOrder).toBe('dmy')
    expect((await read(dated('04/04/2027'))).table?.dateOrder).toBeNull()
  })

  test('is settled for each separator', async () => {
    const found = await days(dated('03.04.2027', '3/4/2027', '25.04.2027', '4/25/2027'))
    expect(found).toEqual(['2027-04-03', '2027-03-04', '2027-04-25', '2027-04-25'])
  })

  test('holds for the column when it is given', async () => {
    expect(await lines(dated('03/04/2027', '25/04/2027'), { dateOrder: 'mdy' })).toEqual([
      '2 A scheduled 2027-03-04T08:00Z',
      expect.stringContaining('error: Column “Date”: “25/04/2027” is not a real date with the month first'),
    ])
  })
})

describe('times and zones', () => {
  test.each([
    ['2027-07-25,2:30 PM,', '2027-07-25T12:30Z'],
    ['7/25/2027 0:00,14:30,', '2027-07-25T12:30Z'],
    ['2027-07-25 14:30,2:30pm,america/new york', '2027-07-25T18:30Z'],
    ['2027-07-25,1899-12-30 14:30,UTC+2', '2027-07-25T12:30Z'],
    ['2027-07-25,9am PT,', '2027-07-25T16:00Z'],
    ['2027-01-25,,EST', '2027-01-25T14:00Z'],
    ['2027-07-25T14:30Z,,Asia/Tokyo', '2027-07-25T14:30Z'],
    ['2027-07-25,,EST', 'Column “Time zone”: “EST” could be an hour off'],
    ['2027-07-25,,IST', '“IST” does not name one time zone'],
    ['2027-07-25,9am PT,ET', '“ET” differs from the zone'],
    ['2027-07-25 10:00,14:30,', 'Column “Time”: “14:30” differs from the time in the date, 10:00'],
    ['2027-07-25,morning,', '“morning” is not a time'],
    ['2027-07-25,9:00 - 10:00,', '“9:00 - 10:00” is not a time'],
    ['2027-07-25,0.25,', '“0.25” is not a time'],
    ['2027-03-28,02:30,', 'does not exist in Europe/Paris'],
    ['soon,,', 'error: Column “Date”: “soon” is not a date'],
  ])('%s gives %s', async (cells, expected) => {
    expect(await lines(`Title,Date,Time,Time zone\nA,${cells}`)).toEqual([expect.stringContaining(expected)])
  })

  test('a zone in a header holds for its column', async () => {
    expect(await lines('Title,Date (dd/mm/yyyy),Time (ET)\nA,25/07/2027,9:00')).toEqual([
      '2 A scheduled 2027-07-25T13:00Z',
    ])
  })

  test('what is assumed is recorded', async () => {
    const { entries } = await read(dated('2027-04-25'), { defaultTime: '7:30' })
    const time = { at: new Date('2027-04-25T05:30Z'), defaults: ['Time 7:30', 'Zone Europe/Paris'] }
    expect(entries).toMatchObject([{ kind: 'textless', intent: { time } }])
  })
})

describe('rows', () => {
  test.each([
    ['', 'scheduled'],
    ['Published', 'scheduled'],
    ['✅ READY', 'scheduled'],
    ['Not ready', 'draft'],
    ['Ready?', 'draft'],
    ['constructor', 'draft'],
    ['⏳', 'draft'],
    ['Cancelled', 'draft'],
    ['#REF!', 'error:'],
  ])('the status “%s” gives %s', async (status, outcome) => {
    expect(await lines(`Title,Date,Status\nA,2019-04-25,${status}`)).toEqual([expect.stringContaining(`A ${outcome} `)])
  })

  test.each([
    ['Draft', 'TRUE', 'FALSE'],
    ['Hidden?', 'x', ''],
    ['Do not publish', '✓', ''],
    ['Needs approval', 'yes', 'no'],
    ['Publish?', 'No', 'Yes'],
    ['Published', 'false', ''],
    ['Approved', '', 'Y'],
    ['Legal sign-off', 'pending', 'ok'],
    ['Freigegeben', 'nein', 'ja'],
    ['Visibility', 'Members', 'Public'],
    ['Body', 'A {% comment %}B{% endcomment %}', 'A'],
    ['post_content', '[restrict]A[/restrict]', 'A'],
    ['post_content,_is_paid', 'A,1', 'A,'],
  ])('under %s, “%s” holds a row back and “%s” does not', async (header, off, on) => {
    const { entries } = await read(`Title,Date,${header}\nA,2027-04-25,${off}\nB,2027-04-25,${on}`)
    expect(entries).toMatchObject([
      { intent: { to: 'draft', reason: expect.any(String) } },
      { intent: { to: 'scheduled' } },
    ])
  })

  test('other columns hold nothing back', async () => {
    const text = 'Title,Date,Featured,Draft,Approved by,Ready\nA,2027-04-25,no,https://example.com/a,Editor,'
    expect(await days(text)).toEqual(['2027-04-25'])
  })

  test.each([
    ['Path', '/guides/tea/', 'guides/tea'],
    ['URL', 'https://example.com/posts/caf%C3%A9/?from=plan#top', 'café'],
    ['URL', 'https://example.com/?p=12', null],
    ['Slug', 'posts', 'posts'],
    ['Slug', '100%', '100%'],
    ['Path,Slug', 'guides/tea,tea', 'guides/tea'],
    ['URL,Slug', 'https://example.com/2027/04/tea/,tea', 'tea'],
  ])('%s %s is the path %s', async (header, cells, path) => {
    expect((await read(`Title,Date,${header}\nA,,${cells}`)).entries).toMatchObject([{ path }])
  })

  test('text that was kept from a spreadsheet reads back', async () => {
    const titles = ['=1+1', '007', "'Tis", '#REF!', 'March 3']
    const { entries } = await read(`Title,Date\n${titles.map(escapeForSpreadsheet).join('\n')}\n'Twas`)
    expect(entries).toMatchObject([...titles, "'Twas"].map((title) => ({ kind: 'textless', title })))
  })

  test('a row with a body is a page', async () => {
    const { entries } = await read('Title,Slug,Body,Author\nTea time,,"One\r\n\r\nTwo",Writer\n,notes,Text,\n,,,Editor')
    expect(entries).toMatchObject([
      { kind: 'page', path: 'tea-time', matchesByTitle: true, defaults: ['Path from the title'] },
      { kind: 'page', title: 'Untitled', path: 'notes', defaults: ['Title Untitled'] },
      { kind: 'skipped', reason: 'It has no title, slug or path.' },
    ])
    expect(await load(entries[0])).toEqual({
      byline: 'Writer',
      locales: { en: { title: 'Tea time', body: 'One\n\nTwo' } },
    })
  })

  test("WordPress's columns keep their meaning", async () => {
    const reading = await read(
      [
        'post_title,post_name,post_date,post_date_gmt,post_status,post_password,post_type,post_content',
        'A,a,2019-04-25 09:00:00,2019-04-25 13:00:00,publish,,post,<p><strong>Tea</strong></p>',
        'B,b,2027-04-25 09:00:00,0000-00-00 00:00:00,future,,page,',
        'C,c,2027-04-25 09:00:00,0000-00-00 00:00:00,draft,,post,',
        'D,d,2027-04-25 09:00:00,2027-04-25 13:00:00,publish,secret,post,',
        'E,e,,,inherit,,attachment,',
      ].join('\n'),
    )
    expect(linesOf(reading)).toEqual([
      '2 A scheduled 2019-04-25T13:00Z',
      '3 B scheduled 2027-04-25T07:00Z',
      '4 C draft undated',
      '5 D draft 2027-04-25T13:00Z',
      '6 E skipped: Its type is “attachment”. Only posts and pages are imported.',
    ])
    expect((await load(reading.entries[0]))?.locales.en?.body.trim()).toBe('**Tea**')
    expect(await days('post_title,post_date,Post type\nA,2027-04-25,Interview')).toEqual(['2027-04-25'])
  })
})

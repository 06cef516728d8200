import { makeZip } from 'client-zip'
import { columnLetters } from '@/lib/transfer/import/calendar/sheet'

/** A `Date` is a cell that shows its UTC day, and its time unless that is midnight. `serial` is one as Excel stores it, and `type` any other kind. */
export type Cell = string | number | Date | null | { serial: number } | { type: 'e' | 'd' | 'b'; value: string }

export interface TestSheet {
  name: string
  rows: Cell[][]
  hidden?: boolean
  /** XML for further rows. */
  after?: string
  /** Such as `D2:D3`. */
  merged?: string[]
}

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships'

const escaped = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)

/** The parts of a workbook that a reader needs. Libraries that write one cannot make the odd cells that tests want. */
export async function xlsxOf(sheets: TestSheet[], { date1904 = 'false' } = {}): Promise<Buffer> {
  const strings: string[] = []
  const cellXml = (cell: Cell, address: string): string => {
    const xml = (attributes: string, value: string | number): string =>
      `<c r="${address}" ${attributes}><v>${value}</v></c>`
    if (cell === null) return `<c r="${address}" s="1"/>`
    if (typeof cell === 'string') return xml('t="s"', strings.push(`<si><t>${escaped(cell)}</t></si>`) - 1)
    if (typeof cell === 'number') return xml('s="0"', cell)
    if (cell instanceof Date) {
      const days = cell.getTime() / 86_400_000 + 25_569
      return xml(Number.isInteger(days) ? 's="2"' : 's="1"', days)
    }
    return 'serial' in cell ? xml('s="1"', cell.serial) : xml(`t="${cell.type}"`, cell.value)
  }
  const rowXml = (cells: Cell[], index: number): string =>
    `<row r="${index + 1}">${cells.map((cell, column) => cellXml(cell, `${columnLetters(column)}${index + 1}`)).join('')}</row>`
  const each = (xml: (sheet: TestSheet, id: number) => string): string =>
    sheets.map((sheet, at) => xml(sheet, at + 1)).join('')

  const parts = [
    ...sheets.map(({ rows, after = '', merged = [] }, at) => ({
      name: `xl/worksheets/sheet${at + 1}.xml`,
      input: `<worksheet ${MAIN}><sheetData>${rows.map(rowXml).join('')}${after}</sheetData>${merged.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</worksheet>`,
    })),
    { name: 'xl/sharedStrings.xml', input: `<sst ${MAIN}>${strings.join('')}</sst>` },
    {
      name: 'xl/styles.xml',
      input: `<styleSheet ${MAIN}><numFmts><numFmt numFmtId="164" formatCode="[$-th-TH]d&quot;th&quot; mmm yyyy"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
    },
    {
      name: 'xl/workbook.xml',
      input: `<workbook ${MAIN} xmlns:r="${RELATIONS}"><workbookPr date1904="${date1904}"/><sheets>${each(
        ({ name, hidden }, id) =>
          `<sheet name="${escaped(name)}" sheetId="${id}" state="${hidden ? 'hidden' : 'visible'}" r:id="rId${id}"/>`,
      )}</sheets></workbook>`,
    },
    {
      name: 'xl/_rels/workbook.xml.rels',
      input: `<Relationships>${each(
        (_, id) => `<Relationship Id="rId${id}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${id}.xml"/>`,
      )}</Relationships>`,
    },
  ]
  return Buffer.from(await new Response(makeZip(parts)).arrayBuffer())
}

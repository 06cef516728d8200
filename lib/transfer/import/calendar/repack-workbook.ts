import { makeZip } from 'client-zip'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { formatBytes, quoted } from '@/lib/platform/words'
import { textOf, type Source } from '@/lib/transfer/import/source'
import { openZip } from '@/lib/transfer/import/zip'
import { mergesIn, partsById, type Merge } from './merged-cells'
import { columnLetters, columnNumber } from './sheet'

interface Repacked {
  zip: ArrayBuffer
  /** What read-excel-file does not report, for each sheet in order. */
  about: { hidden: boolean; merges: Merge[]; showsTime: (row: number, column: number) => boolean }[]
}

const WORKBOOK = 'xl/workbook.xml'
const STYLES = 'xl/styles.xml'
const NEEDED = /^xl\/(_rels\/workbook\.xml\.rels|(worksheets\/)?(?!calcChain)[^/]+\.xml)$/

const ROW_OR_CELL = /<(\w+:)?(row|c)(?=[\s/>])([^<>]*)>/g
const EMPTY_ROW = /<(?:\w+:)?row r="\d+">\s*<\/(?:\w+:)?row>/g
const [ADDRESS, STYLE, TYPE] = [/\sr=["']([A-Z]{0,3})(\d+)/, /\ss=["'](\d+)/, /\st=["'](\w+)/]

/** An empty array takes about as much memory as this many cells. */
const CELLS_PER_ROW = 4

/** One number for a cell. Rows and columns count from 1, and a column has at most three letters. */
const cellNumber = (row: number, column: number): number => row * 26 ** 4 + column

/**
 * The workbook's sheets in a new zip that read-excel-file can be trusted with. Left to itself it believes a zip's sizes,
 * fills the whole rectangle up to the farthest cell, reads #REF! as an empty cell and an ISO date cell in the server's
 * zone, and misses the 1904 calendar as LibreOffice writes it.
 */
export async function repackWorkbook(source: Source): Promise<Repacked> {
  const parts = (await openZip(source)).filter(({ name }) => NEEDED.test(name))
  if (!parts.some(({ name }) => name === WORKBOOK)) throw notWorkbook(source)
  if (parts.reduce((sum, { size }) => sum + size, 0) > LIMITS.importWorkbookBytes) {
    throw new Refusal(
      'TOO_LARGE',
      `A workbook's sheets hold at most ${formatBytes(LIMITS.importWorkbookBytes)}, once unpacked. Save the calendar's sheet as “CSV UTF-8”, and import that.`,
    )
  }

  const files: { name: string; input: Blob }[] = []
  const budget = { cells: LIMITS.importCells }
  const merges = new Map<string | undefined, Merge[]>()
  let [workbook, relations] = ['', '']
  const timedCells = new Map<string | undefined, Set<number>>()
  let styles = new Set<string>()
  for (const part of parts.toSorted((a, b) => Number(b.name === STYLES) - Number(a.name === STYLES))) {
    const timed = new Set<number>()
    timedCells.set(part.name, timed)
    let pieces = await rewrite(part, budget, (style, row, column) => {
      if (styles.has(style)) timed.add(cellNumber(row, column))
    })
    if (part.name === STYLES) styles = timedStyles(Buffer.concat(pieces).toString())
    if (part.name.endsWith('.rels')) relations = Buffer.concat(pieces).toString()
    if (part.name === WORKBOOK) {
      workbook = Buffer.concat(pieces).toString()
      pieces = [Buffer.from(workbook.replace(/date1904=["']true["']/, 'date1904="1"'))]
    }
    merges.set(
      part.name,
      pieces.flatMap((piece) => (piece.includes('mergeCell') ? mergesIn(piece.toString()) : [])),
    )
    files.push({ name: part.name, input: new Blob(pieces) })
  }

  const names = partsById(relations)
  const about = Array.from(workbook.matchAll(/<(?:\w+:)?sheet\s[^<>]*>/g), ([tag]) => {
    const name = names.get(/\s\w+:id=["']([^"']*)/.exec(tag)?.[1])
    return {
      hidden: /\sstate=["'](veryH|h)idden/.test(tag),
      merges: merges.get(name) ?? [],
      showsTime: (row: number, column: number) => timedCells.get(name)?.has(cellNumber(row, column)) ?? false,
    }
  })
  return { zip: await new Response(makeZip(files)).arrayBuffer(), about }
}

export function notWorkbook({ name }: Source): Refusal {
  return new Refusal(
    'VALIDATION',
    `${quoted(name)} cannot be read as an .xlsx workbook. Save it again as “Excel Workbook (.xlsx)” with no password, or as “CSV UTF-8”.`,
  )
}

/** Drops the rows and cells that are only formatted, gives the rest their addresses, and makes errors and ISO dates text. */
async function rewrite(
  part: Source,
  budget: { cells: number },
  onStyled: (style: string, row: number, column: number) => void,
): Promise<Buffer<ArrayBuffer>[]> {
  const at = { row: 0, column: 0 }
  const end = { row: 0, filledRow: 0, column: 0 }
  const rewriteTag = (_: string, prefix: string | undefined, name: string, attributes: string): string => {
    const [, letters, digits] = ADDRESS.exec(attributes) ?? []
    const isEmpty = attributes.endsWith('/')
    if (name === 'row') {
      Object.assign(at, { row: Number(digits ?? at.row + 1), column: 0 })
      if (!isEmpty) end.row = Math.max(end.row, at.row)
      return isEmpty ? '' : `<${prefix ?? ''}row r="${at.row}">`
    }
    at.column = letters ? columnNumber(letters) : at.column + 1
    if (isEmpty) return ''
    Object.assign(end, { filledRow: Math.max(end.filledRow, at.row), column: Math.max(end.column, at.column) })
    const [style, type = 'n'] = [STYLE.exec(attributes)?.[1], TYPE.exec(attributes)?.[1]]
    if (style) onStyled(style, at.row, at.column)
    const address = `${columnLetters(at.column - 1)}${at.row}`
    return `<${prefix ?? ''}c r="${address}"${style ? ` s="${style}"` : ''} t="${/^[de]$/.test(type) ? 'str' : type}">`
  }
  const cells = (): number => end.filledRow * end.column + end.row * CELLS_PER_ROW

  const pieces: Buffer<ArrayBuffer>[] = []
  const add = (xml: string): void => {
    pieces.push(Buffer.from(xml.replace(ROW_OR_CELL, rewriteTag).replace(EMPTY_ROW, '')))
    if (cells() > budget.cells) throw tooFar(`${columnLetters(Math.max(end.column - 1, 0))}${end.filledRow || end.row}`)
  }
  let unfinished = ''
  for await (const text of textOf(part, 'Save the workbook again.')) {
    const lastTag = text.lastIndexOf('<')
    if (lastTag >= 0) add(unfinished + text.slice(0, lastTag))
    unfinished = lastTag >= 0 ? text.slice(lastTag) : unfinished + text
  }
  add(unfinished)
  budget.cells -= cells()
  return pieces
}

function tooFar(corner: string): Refusal {
  return new Refusal(
    'TOO_LARGE',
    `A sheet reaches as far as ${corner}, and a workbook spans at most ${LIMITS.importCells.toLocaleString('en')} cells. ` +
      'Delete any stray cells out there, or copy the calendar into a new workbook.',
  )
}

/** The built-in number formats that show hours. */
const TIMED_FORMATS = ['18', '19', '20', '21', '22']

/** The literal text in a number format, and its colour or locale. */
const LITERAL = /&quot;.*?&quot;|"[^"]*"|\\.|\[[^\]]*\]|&\w+;/g

const attribute = (tag: string, name: string): string =>
  new RegExp(String.raw`\s${name}=(["'])(.*?)\1`).exec(tag.slice(0, 1000))?.[2] ?? ''

/** The numbers of the cell styles that show a time of day. Nothing else tells a date at midnight from one with no time. */
function timedStyles(styles: string): Set<string> {
  const formats = new Set(TIMED_FORMATS)
  const timed = new Set<string>()
  let index: number | undefined
  for (const [tag, name] of styles.matchAll(/<(?:\w+:)?(numFmt|cellXfs|xf)(?=[\s/>])[^<>]*>/g)) {
    const id = attribute(tag, 'numFmtId')
    if (name === 'cellXfs') index = 0
    if (name === 'numFmt' && /h/i.test(attribute(tag, 'formatCode').replace(LITERAL, ''))) formats.add(id)
    if (name !== 'xf' || index === undefined) continue
    if (formats.has(id)) timed.add(String(index))
    index += 1
  }
  return timed
}

import { JSONParser, TokenType } from '@streamparser/json'
import { isRefusal, messageOf, Refusal } from '@/lib/platform/refusal'
import { quoted } from '@/lib/platform/words'
import { textOf, type Source } from '@/lib/transfer/import/source'

export type Row = Record<string, unknown>

const MAX_DEPTH = 100

const AGAIN = 'Export it again, from Settings, Import/Export in Ghost.'

const isRow = (value: unknown): value is Row => typeof value === 'object' && value !== null

export function notGhost({ name }: Source, cause: string): Refusal {
  return new Refusal('VALIDATION', `${quoted(name)} ${cause}. ${AGAIN}`)
}

/** Streams each row of each table to `take`. As in Ghost's own importer, the tables may come with or without `db` around them. */
export async function parseExport(source: Source, take: (table: string, row: Row) => void): Promise<void> {
  const parser = new JSONParser({ paths: ['$.db.0.data.*.*', '$.data.*.*'], keepStack: false })
  let depth = 0
  parser.onToken = ({ token }) => {
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) depth += 1
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth -= 1
    if (depth > MAX_DEPTH) throw notGhost(source, 'is nested more deeply than any Ghost export')
  }
  parser.onValue = ({ value, stack }) => {
    if (isRow(value)) take(String(stack.at(-1)?.key), value)
  }

  for await (const text of textOf(source, AGAIN)) {
    try {
      parser.write(text)
    } catch (error) {
      if (isRefusal(error)) throw error
      throw notGhost(source, `is not valid JSON (${messageOf(error).slice(0, 100)})`)
    }
  }
  if (depth > 0) throw notGhost(source, 'is cut off before its end')
}

import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { Refusal } from '@/lib/platform/refusal'
import { normalizeDateText, quotedCell } from '@/lib/transfer/import/dates/cell-text'
import { isRange } from '@/lib/transfer/import/dates/is-range'
import { dayInWords } from '@/lib/transfer/import/dates/read-date'
import { readDay } from '@/lib/transfer/import/dates/read-day'
import type { DateOrder } from '@/lib/transfer/import/options'
import type { TableLayout } from '@/lib/transfer/import/result'

interface DateCell {
  row: number
  text: string
}

/** For one separator, the first cell that is a date only day first, only month first, and either way. */
type Evidence = Partial<Record<DateOrder | 'either', DateCell & Record<DateOrder, string | null>>>

export interface DetectedOrder {
  orderOf: (text: string) => DateOrder | undefined
  /** The order that was used, or null if no date depends on one. */
  used: DateOrder | null
}

const ASK = 'Say which comes first with dateOrder: dmy for the day, or mdy for the month.'

/**
 * Works out whether a column has its days or its months first, for each separator, so that 25.04.2027 can stand beside
 * 4/25/2027.
 */
export async function detectDateOrder(
  cells: DateCell[],
  given: DateOrder | undefined,
  table: TableLayout,
): Promise<DetectedOrder> {
  const bySeparator = new Map<string, Evidence>()
  for (const cell of cells) {
    await yieldToEventLoop()
    const { separator, dmy = null, mdy = null } = readDay(normalizeDateText(cell.text)) ?? {}
    if (!separator || dmy === mdy || isRange(cell.text)) continue
    const evidence = bySeparator.get(separator) ?? {}
    evidence[dmy && mdy ? 'either' : dmy ? 'dmy' : 'mdy'] ??= { ...cell, dmy, mdy }
    bySeparator.set(separator, evidence)
  }
  if (given) return { orderOf: () => given, used: bySeparator.size ? given : null }

  const all = [...bySeparator.values()]
  const ofColumn = onlyOrder({ dmy: all.find(({ dmy }) => dmy)?.dmy, mdy: all.find(({ mdy }) => mdy)?.mdy })
  const orders = new Map<string | undefined, DateOrder>()
  let used: DateOrder | null = null
  for (const [separator, evidence] of bySeparator) {
    const order = onlyOrder(evidence) ?? ofColumn
    if (!order) throw new Refusal('VALIDATION', `${doubtOf(evidence)} ${ASK}`, { asks: 'dateOrder', table })
    orders.set(separator, order)
    if (evidence.either) used ??= order
  }
  return {
    orderOf: (text) => (orders.size ? orders.get(readDay(normalizeDateText(text))?.separator) : undefined),
    used,
  }
}

function onlyOrder({ dmy, mdy }: Evidence): DateOrder | undefined {
  if (dmy && mdy) return undefined
  return (dmy && 'dmy') ?? (mdy && 'mdy')
}

function doubtOf({ dmy, mdy, either }: Evidence): string {
  const cell = ({ row, text }: DateCell): string => `${quotedCell(text)} in row ${row}`
  const sentences: string[] = []
  if (either?.dmy && either.mdy) {
    sentences.push(`${cell(either)} could be ${dayInWords(either.dmy)} or ${dayInWords(either.mdy)}.`)
  }
  if (dmy?.dmy && mdy?.mdy) {
    sentences.push(
      `${cell(dmy)} has its day first (${dayInWords(dmy.dmy)}), but ${cell(mdy)} has its month first (${dayInWords(mdy.mdy)}).`,
    )
  }
  return sentences.join(' ')
}

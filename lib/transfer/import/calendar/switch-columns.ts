import { shown } from '@/lib/transfer/import/dates/words'
import { switchNamed, type Switch } from '@/lib/transfer/import/hiding/switches'
import { answerOf, anyOf, wordsOf } from '@/lib/transfer/import/hiding/words'
import { isGatedBy } from '@/lib/transfer/import/wordpress/gated-meta'
import type { Table } from './find-table'
import { isNamed } from './headers'
import type { SheetRow } from './sheet'

/** In a header such as `Legal approved` or `OK to publish?`. Such a box must be ticked. */
const CLEARS = new RegExp(
  String.raw`\b${anyOf(String.raw`approv(ed|al) sign(ed)?\soff cleared ready publish public visible confirmed go\sahead freigabe freigegeben publier publicar veroffentlichen`)}\b`,
)

/** In a header such as `Do not publish` or `Needs approval`. Such a box must be empty. */
const STOPS = new RegExp(
  String.raw`\b${anyOf(String.raw`(not|t|no|needs?|requires?|awaiting|pending)\s(yet\s)?(publish|post|ready|approv|review|sign|legal)\w* hold embargo(ed)? hidden hide private confidential blocked (still|keep|as)\s(a\s)?draft`)}\b`,
)

const UNDECIDED = /^(pending|waiting|not yet|maybe|tb[acd]|\?+)$/i

const isAnswer = (cell = ''): boolean => answerOf(cell) !== undefined || UNDECIDED.test(cell.trim())

/** Why a row's yes-or-no columns, such as Draft or Approved, hold it back. */
export function switchColumns(table: Table): (row: SheetRow) => string | undefined {
  const used = new Set(Object.values(table.columns))
  const switches = table.names.flatMap((name, index) => {
    const hides = !used.has(index) && switchOf(name, table, index)
    return hides ? { name, index, hides } : []
  })
  return ({ cells }) => {
    const found = switches.find(({ index, hides }) => hides(cells[index]?.trim() ?? ''))
    const cell = found && cells[found.index]?.trim()
    return found && `Its column ${shown(found.name)} ${cell ? `says ${shown(cell)}` : 'is empty'}.`
  }
}

function switchOf(name: string, { names, columns, rows }: Table, index: number): Switch | undefined {
  const words = wordsOf(name)
  const named = switchNamed(name)
  const filled =
    (hides: Switch): Switch =>
    (cell) =>
      cell !== '' && hides(cell)
  if (isNamed(names[columns.body ?? -1], 'post_content') && !named) return (cell) => isGatedBy(name, String(cell))
  if (/^(visibility|privacy|access|audience)$/.test(words)) return named && filled(named)

  const hides: Switch | undefined = STOPS.test(words)
    ? filled((cell) => answerOf(cell) !== false)
    : CLEARS.test(words)
      ? (cell) => answerOf(cell) !== true
      : named && filled(named)
  // Under Draft there may be links, and under Approved dates.
  return hides && rows.some(({ cells }) => isAnswer(cells[index])) ? hides : undefined
}

import { quotedCell } from '@/lib/transfer/import/dates/cell-text'
import { hidingTestFor, type HidingTest } from '@/lib/transfer/import/hiding/hiding-keys'
import { anyOf, wordsOf, yesOrNo } from '@/lib/transfer/import/hiding/words'
import { isGatedBy } from '@/lib/transfer/import/wordpress/gated-meta'
import type { Table } from './find-table'
import { isWordPressHeader } from './headers'
import type { SheetRow } from './sheet'

/** The header of a box that must be ticked, such as `Legal approved` or `OK to publish?`. */
const MUST_BE_TICKED = new RegExp(
  String.raw`\b${anyOf(String.raw`approv(ed|al) sign(ed)?\soff cleared ready publish public visible confirmed go\sahead freigabe freigegeben publier publicar veroffentlichen`)}\b`,
)

/** The header of a box that must be empty, such as `Do not publish` or `Needs approval`. */
const MUST_BE_EMPTY = new RegExp(
  String.raw`\b${anyOf(String.raw`(not|t|no|needs?|requires?|awaiting|pending)\s(yet\s)?(publish|post|ready|approv|review|sign|legal)\w* hold embargo(ed)? hidden hide private confidential blocked (still|keep|as)\s(a\s)?draft`)}\b`,
)

const UNDECIDED = /^(pending|waiting|not yet|maybe|tb[acd]|\?+)$/i

const isAnswer = (cell = ''): boolean => yesOrNo(cell) !== undefined || UNDECIDED.test(cell.trim())

/** Gives a function that says why a row's yes-or-no columns, such as Draft or Approved, keep it a draft. */
export function readYesNoColumns(table: Table): (row: SheetRow) => string | undefined {
  const used = new Set(Object.values(table.columns))
  const tests = table.names.flatMap((name, index) => {
    const hides = !used.has(index) && hidingTestOf(name, table, index)
    return hides ? { name, index, hides } : []
  })
  return ({ cells }) => {
    const found = tests.find(({ index, hides }) => hides(cells[index]?.trim() ?? ''))
    const cell = found && cells[found.index]?.trim()
    return found && `Its column ${quotedCell(found.name)} ${cell ? `says ${quotedCell(cell)}` : 'is empty'}.`
  }
}

function hidingTestOf(name: string, { names, columns, rows }: Table, index: number): HidingTest | undefined {
  const words = wordsOf(name)
  const named = hidingTestFor(name)
  const filled =
    (hides: HidingTest): HidingTest =>
    (cell) =>
      cell !== '' && hides(cell)
  if (isWordPressHeader(names[columns.body ?? -1], 'post_content') && !named)
    return (cell) => isGatedBy(name, String(cell))
  if (/^(visibility|privacy|access|audience)$/.test(words)) return named && filled(named)

  const hides: HidingTest | undefined = MUST_BE_EMPTY.test(words)
    ? filled((cell) => yesOrNo(cell) !== false)
    : MUST_BE_TICKED.test(words)
      ? (cell) => yesOrNo(cell) !== true
      : named && filled(named)
  // A column needs at least one yes or no to count, since Draft may head links, and Approved dates.
  return hides && rows.some(({ cells }) => isAnswer(cells[index])) ? hides : undefined
}

import type { ColumnRole, ImportOptions } from '@/lib/transfer/import/options'
import type { Format, ImportItem, TableLayout } from '@/lib/transfer/import/result'

export type Question = NonNullable<ImportItem['unlessAsked']>

export type Change = Omit<ImportOptions, 'dryRun' | 'expectedFingerprint'>

/** What the person has set. */
export interface Choices {
  set: Change
  /** The question that the last change answered, with its number of rows. After a yes, a preview no longer marks them. */
  ticked?: Asked
}

/** `plan` does nothing to a file that is not a calendar. */
export const FIRST_CHOICES: Choices = { set: { plan: true } }

/** A file's format is not known before its first preview. After it, an export's pages go to their own collections. */
export function optionsOf({ set }: Choices, format: Format | undefined, firstCollection: string | undefined): Change {
  return { ...set, collection: set.collection ?? (format === 'presstime' ? undefined : firstCollection) }
}

export function withChange({ set }: Choices, change: Change): Choices {
  const ofAnotherSheet = 'sheet' in change && { columns: undefined, dateOrder: undefined }
  return { set: { ...set, ...ofAnotherSheet, ...change } }
}

/** A column has one role, so the role that had it lets go. What was said of one column's dates is not said of another's. */
export function columnChange(set: Change, table: TableLayout, role: ColumnRole, header: string | null): Change {
  const former = Object.entries(columnsOf(set, table)).filter(([, held]) => header !== null && held === header)
  const columns = { ...set.columns, ...Object.fromEntries(former.map(([other]) => [other, null])), [role]: header }
  return role === 'date' ? { columns, dateOrder: undefined } : { columns }
}

export function columnsOf({ columns }: Change, table: TableLayout): TableLayout['columns'] {
  return { ...table.columns, ...columns }
}

export interface Asked {
  question: Question
  /** Null where the preview cannot tell. */
  rows: number | null
}

/** The questions that some row depends on, and those whose yes must remain possible to take back. */
export function questionsFor({ set, ticked }: Choices, items: ImportItem[], stale: boolean): Asked[] {
  return (['backdate', 'approve', 'plan'] as const).flatMap((question): Asked[] => {
    const rows = items.filter(
      ({ unlessAsked, outcome, earlierPlan }) =>
        unlessAsked === question || (question === 'plan' && outcome === 'planned' && !earlierPlan),
    ).length
    const unmarked = question !== 'plan' && set[question]
    if (ticked?.question === question && (unmarked || stale)) return [ticked]
    if (unmarked) return [{ question, rows: null }]
    return rows > 0 ? [{ question, rows: stale ? null : rows }] : []
  })
}

/** The time that a date without one gets, in the formats that have such dates. */
export function usualTime(format: Format | undefined, table: TableLayout | undefined): string | null {
  if (table) return '09:00'
  return format === 'markdown' ? '00:00' : null
}

export function readAddress(typed: string): string | null {
  const address = typed.includes('://') ? typed : `https://${typed}`
  return /^https?:\/\/\S+$/i.test(address) && URL.canParse(address) ? address : null
}

import type { Desk } from '@/components/data/desk'
import type { Collection } from '@/lib/identity/access/context'
import { mayImport } from '@/lib/transfer/import/may-import'
import type { ColumnRole, ImportOptions } from '@/lib/transfer/import/options'
import type { Format, ImportItem, TableLayout } from '@/lib/transfer/import/result'

export type Question = NonNullable<ImportItem['unlessAsked']>

export type ChosenOptions = Omit<ImportOptions, 'dryRun' | 'expectedFingerprint'>

/** The import options that the person has set. */
export interface Choices {
  set: ChosenOptions
  /** The question that the last change answered, with its number of rows. After a yes, a preview no longer marks them. */
  ticked?: AskedQuestion
}

/** `plan` can start ticked for any file, because only a calendar is affected by it. */
export const FIRST_CHOICES: Choices = { set: { plan: true } }

/**
 * The options to send. The collection has a default, except once a preview has shown that the file is a Presstime
 * export, whose documents keep their own.
 */
export function optionsOf(
  { set }: Choices,
  format: Format | undefined,
  firstCollection: string | undefined,
): ChosenOptions {
  return { ...set, collection: set.collection ?? (format === 'presstime' ? undefined : firstCollection) }
}

export function withChange({ set }: Choices, change: ChosenOptions): Choices {
  const ofAnotherSheet = 'sheet' in change && { columns: undefined, dateOrder: undefined }
  return { set: { ...set, ...ofAnotherSheet, ...change } }
}

/**
 * Gives a column a role, and takes away any other role that it had. Choosing another date column forgets the date
 * order.
 */
export function columnChange(
  set: ChosenOptions,
  table: TableLayout,
  role: ColumnRole,
  header: string | null,
): ChosenOptions {
  const former = Object.entries(columnsOf(set, table)).filter(([, held]) => header !== null && held === header)
  const columns = { ...set.columns, ...Object.fromEntries(former.map(([other]) => [other, null])), [role]: header }
  return role === 'date' ? { columns, dateOrder: undefined } : { columns }
}

export function columnsOf({ columns }: ChosenOptions, table: TableLayout): TableLayout['columns'] {
  return { ...table.columns, ...columns }
}

export interface AskedQuestion {
  question: Question
  /** How many rows the question affects, or null where the preview cannot tell. */
  rows: number | null
}

/** The questions to show: those that affect some row, and those already ticked, so that they can be unticked. */
export function questionsFor({ set, ticked }: Choices, items: ImportItem[], stale: boolean): AskedQuestion[] {
  return (['backdate', 'approve', 'plan'] as const).flatMap((question): AskedQuestion[] => {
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
export function defaultTimeOf(format: Format | undefined, table: TableLayout | undefined): string | null {
  if (table) return '09:00'
  return format === 'markdown' ? '00:00' : null
}

export function readAddress(typed: string): string | null {
  const address = typed.includes('://') ? typed : `https://${typed}`
  return /^https?:\/\/\S+$/i.test(address) && URL.canParse(address) ? address : null
}

/** The collections that the viewer may import into. The first is the default: Posts, if it still exists. */
export function importableCollections(desk: Desk): Collection[] {
  const allowed = desk.collections.filter((collection) => mayImport(desk, collection))
  return allowed.toSorted((a, b) => Number(b.path === 'posts') - Number(a.path === 'posts'))
}

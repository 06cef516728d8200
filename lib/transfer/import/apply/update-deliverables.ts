import { isDeepStrictEqual } from 'node:util'
import { may } from '@/lib/identity/access/permissions'
import { deleteDeliverables } from '@/lib/planning/delete-deliverable'
import { mayPlan } from '@/lib/planning/may-plan'
import { updateDeliverables, type DeliverableChange } from '@/lib/planning/update-deliverable'
import { quoted } from '@/lib/platform/words'
import { dayInWords } from '@/lib/transfer/import/dates/read-date'
import { commitChanges, type Change } from './commit-changes'
import { calendarRowOf, checkedDeliverable, deliverableKeyOf, writeDeliverableRecords } from './deliverable-records'
import type { CalendarRow, ImportedDeliverable } from './import-records'
import type { ImportRun, OpenRow } from './row'

interface DeliverableUpdate extends Change {
  deliverable: ImportedDeliverable
  /** `from` and `change` are absent if the deliverable is to be deleted. */
  from?: CalendarRow
  change?: DeliverableChange
  notes: string[]
}

/**
 * Updates the deliverables that earlier imports made of these rows. A deliverable is deleted once its row is cancelled
 * or its page is scheduled. What a person changed in it stays, until the row changes the same field.
 */
export async function updateImportedDeliverables(run: ImportRun, rows: OpenRow[]): Promise<void> {
  const changes = rows.flatMap((row) => (row.work.deliverable && decideUpdate(run, row, row.work.deliverable)) ?? [])
  const made = await commitChanges(run, changes, async (tx, taken) => {
    await updateDeliverables(
      tx,
      run.ctx,
      taken.flatMap(({ change, notes }) => (change && notes.length > 0 ? change : [])),
    )
    await deleteDeliverables(
      tx,
      run.ctx,
      taken.flatMap(({ deliverable, change }) => (change ? [] : deliverable.id)),
    )
    await writeDeliverableRecords(
      tx,
      taken.flatMap(({ deliverable, from }) => (from ? { ...deliverable, from } : [])),
    )
  })

  for (const {
    row: { item },
    change,
    notes,
  } of made) {
    if (notes.length === 0) continue
    item.notes.push(...notes)
    item.earlierPlan = change ? 'changed' : 'removed'
    if (change && ['skipped', 'unchanged'].includes(item.outcome)) item.outcome = 'planned'
  }
}

function decideUpdate(run: ImportRun, row: OpenRow, deliverable: ImportedDeliverable): DeliverableUpdate | undefined {
  const { entry, work } = row
  if (!mayPlan(run.ctx, deliverable.collection)) return undefined
  if ((entry.kind === 'textless' && entry.cancelled) || isScheduledOrLive(run, row)) {
    return { row, deliverable, notes: ['Its plan leaves the calendar.'] }
  }

  const from = calendarRowOf(run, row)
  const home = work.elsewhere?.collection ?? work.collection
  if (!from.day || !mayPlan(run.ctx, home.path)) return undefined
  const data = checkedDeliverable(row, from)
  if (!data) return undefined

  const before = deliverable.from ?? {
    ...deliverable,
    ...(deliverable.key === deliverableKeyOf(from) && { title: from.title, day: from.day }),
  }
  const change: DeliverableChange = { id: deliverable.id }
  const notes: string[] = []
  if (from.day !== before.day && from.day !== deliverable.day) {
    change.day = data.day
    notes.push(`Its plan moves from ${dayInWords(deliverable.day)}.`)
  }
  if (from.title !== before.title && data.title !== deliverable.title) {
    change.title = data.title
    notes.push(`Its plan was called ${quoted(deliverable.title)}.`)
  }
  if (from.documentId && from.documentId !== before.documentId && !deliverable.documentId) {
    change.documentId = from.documentId
    notes.push('Its plan is linked to its page.')
  } else if (work.elsewhere && !deliverable.documentId && deliverable.collection === work.collection.path) {
    change.collection = home.path
    notes.push(`Its plan moves to ${home.name}.`)
  }
  return notes.length > 0 || !isDeepStrictEqual(from, deliverable.from)
    ? { row, deliverable, from, change, notes }
    : undefined
}

/** Whether the row's page is scheduled or live. Only those who may publish are told of a schedule. */
function isScheduledOrLive({ ctx }: ImportRun, { entry, item, work: { document, collection } }: OpenRow): boolean {
  const isGoing = entry.intent.to !== 'draft' && !item.reason && may(ctx, 'publish', collection)
  return isGoing && Boolean(document?.pending.publish ?? document?.live)
}

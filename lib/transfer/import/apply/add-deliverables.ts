import { insertDeliverables, type DeliverableInput } from '@/lib/planning/create-deliverables'
import { isVisibleDeliverable } from '@/lib/planning/list-deliverables'
import { mayPlan } from '@/lib/planning/may-plan'
import { ifGiven, jsonb, sql, type Queryable } from '@/lib/platform/db/sql'
import { commitChanges, type Change } from './commit-changes'
import { calendarRowOf, checkedDeliverable, deliverableKeyOf, writeDeliverableRecords } from './deliverable-records'
import { digest, type CalendarRow } from './import-records'
import { isPage, type ImportRun, type OpenRow } from './row'

interface NewDeliverable extends Change {
  deliverable: DeliverableInput
  from: CalendarRow
  key: string
}

/** The days whose deliverables an import has read so far, and the keys of those deliverables and of the ones that it has made. */
export interface KnownDeliverables {
  days: Set<string>
  keys: Set<string>
}

/** Makes a deliverable of each row that matches no page, or whose page is not ready. */
export async function addDeliverables(
  run: ImportRun,
  rows: OpenRow[],
  { days, keys }: KnownDeliverables,
): Promise<void> {
  const additions = rows.flatMap((row) => (isPage(row) ? [] : (newDeliverableOf(run, row) ?? [])))
  if (additions.length === 0) return
  const unread = [...new Set(additions.map(({ deliverable }) => deliverable.day))].filter((day) => !days.has(day))
  for (const key of await findExisting(run.ctx.db.client, run, unread)) keys.add(key)
  for (const day of unread) days.add(day)
  for (const { row, key } of additions) if (row.work.deliverable) keys.add(key)

  const changes = additions.filter((addition) => {
    if (keys.has(addition.key)) return reportExisting(addition)
    if (run.options.plan) keys.add(addition.key)
    else addition.row.item.unlessAsked = 'plan'
    return run.options.plan
  })

  let existing = new Set<string>()
  const made = await commitChanges(run, changes, async (tx, taken) => {
    // Another import may have made some of these deliverables since they were read.
    existing = await findExisting(
      tx,
      run,
      taken.map(({ deliverable }) => deliverable.day),
      taken.map(({ deliverable }) => deliverable.title),
    )
    const fresh = taken.filter(({ key }) => !existing.has(key))
    const ids = await insertDeliverables(
      tx,
      run.ctx,
      fresh.map(({ deliverable }) => deliverable),
    )
    const records = fresh.map(({ row, from }, index) => {
      const id = ids[index] ?? ''
      return { id, collectionId: row.work.collection.id, key: digest('plan', id), from }
    })
    await writeDeliverableRecords(tx, records)
  })
  for (const addition of made) {
    if (existing.has(addition.key)) reportExisting(addition)
    else addition.row.item.outcome = 'planned'
  }
}

function reportExisting({ row: { item } }: NewDeliverable): false {
  if (item.outcome !== 'planned')
    Object.assign(item, { outcome: 'unchanged', reason: 'It is on the calendar already.' })
  return false
}

function newDeliverableOf(run: ImportRun, row: OpenRow): NewDeliverable | undefined {
  const { entry, work, item } = row
  const { intent } = entry
  if (work.elsewhere || (work.document && intent.to !== 'draft')) return undefined
  if (!work.document) {
    const absent = `No page in ${work.collection.name} has this ${entry.path ? 'slug or ' : ''}title.`
    item.reason = (intent.to === 'draft' && !intent.time && intent.reason) || absent
  }
  if (!intent.time || !mayPlan(run.ctx, work.collection.path)) return undefined

  const from = calendarRowOf(run, row)
  const data = checkedDeliverable(row, from)
  if (!data) return undefined
  const deliverable = Object.assign(data, { documentId: work.document?.id, collection: work.collection.path })
  return { row, deliverable, from, key: deliverableKeyOf(data) }
}

/** The keys of the deliverables on these days, whoever made them. */
async function findExisting(
  db: Queryable,
  { ctx }: ImportRun,
  days: string[],
  titles?: string[],
): Promise<Set<string>> {
  const found = await db.$queryRaw<{ title: string; day: string }[]>`
    SELECT p.title, p.day::text FROM deliverables p WHERE ${isVisibleDeliverable('p', ctx)}
      AND p.day = ANY(ARRAY(SELECT jsonb_array_elements_text(${jsonb(days)})::date))
      AND ${ifGiven(titles, (wanted) => sql`p.title IN (SELECT jsonb_array_elements_text(${jsonb(wanted)}))`)}`
  return new Set(found.map(deliverableKeyOf))
}

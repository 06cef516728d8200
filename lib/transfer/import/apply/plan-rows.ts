import { insertDeliverables, type DeliverableInput } from '@/lib/planning/create-deliverables'
import { isVisibleDeliverable } from '@/lib/planning/list-deliverables'
import { mayPlan } from '@/lib/planning/may-plan'
import { ifGiven, jsonb, sql, type Queryable } from '@/lib/platform/db/sql'
import { commitChanges, type Change } from './commit-changes'
import { digest } from './marks'
import { checkedPlan, keyOfPlan, planRowOf, writePlanMarks, type PlanRow } from './plan-marks'
import { isPage, type OpenRow, type Run } from './row'

interface Plan extends Change {
  deliverable: DeliverableInput
  from: PlanRow
  key: string
}

/** The plans that there are on the days that an import has come to, and those that it has made. */
export interface Planned {
  days: Set<string>
  keys: Set<string>
}

/** Puts on the calendar the rows that match no page, or whose page is not ready. */
export async function planRows(run: Run, rows: OpenRow[], { days, keys }: Planned): Promise<void> {
  const plans = rows.flatMap((row) => (isPage(row) ? [] : (planOf(run, row) ?? [])))
  if (plans.length === 0) return
  const unread = [...new Set(plans.map(({ deliverable }) => deliverable.day))].filter((day) => !days.has(day))
  for (const key of await findExisting(run.ctx.db.client, run, unread)) keys.add(key)
  for (const day of unread) days.add(day)
  for (const { row, key } of plans) if (row.work.plan) keys.add(key)

  const changes = plans.filter((plan) => {
    if (keys.has(plan.key)) return reportPlanned(plan)
    if (run.options.plan) keys.add(plan.key)
    else plan.row.item.unlessAsked = 'plan'
    return run.options.plan
  })

  let overtaken = new Set<string>()
  const made = await commitChanges(run, changes, async (tx, taken) => {
    // Another import may have made some of them since.
    overtaken = await findExisting(
      tx,
      run,
      taken.map(({ deliverable }) => deliverable.day),
      taken.map(({ deliverable }) => deliverable.title),
    )
    const fresh = taken.filter(({ key }) => !overtaken.has(key))
    const ids = await insertDeliverables(
      tx,
      run.ctx,
      fresh.map(({ deliverable }) => deliverable),
    )
    const marks = fresh.map(({ row, from }, index) => {
      const id = ids[index] ?? ''
      return { id, collectionId: row.work.collection.id, key: digest('plan', id), from }
    })
    await writePlanMarks(tx, marks)
  })
  for (const plan of made) {
    if (overtaken.has(plan.key)) reportPlanned(plan)
    else plan.row.item.outcome = 'planned'
  }
}

function reportPlanned({ row: { item } }: Plan): false {
  if (item.outcome !== 'planned')
    Object.assign(item, { outcome: 'unchanged', reason: 'It is on the calendar already.' })
  return false
}

function planOf(run: Run, row: OpenRow): Plan | undefined {
  const { entry, work, item } = row
  const { intent } = entry
  if (work.elsewhere || (work.document && intent.to !== 'draft')) return undefined
  if (!work.document) {
    const absent = `No page in ${work.collection.name} has this ${entry.path ? 'slug or ' : ''}title.`
    item.reason = (intent.to === 'draft' && !intent.time && intent.reason) || absent
  }
  if (!intent.time || !mayPlan(run.ctx, work.collection.path)) return undefined

  const from = planRowOf(run, row)
  const data = checkedPlan(row, from)
  if (!data) return undefined
  const deliverable = { ...data, documentId: work.document?.id, collection: work.collection.path }
  return { row, deliverable, from, key: keyOfPlan(data) }
}

/** The keys of the plans that there are on these days, whoever made them. */
async function findExisting(db: Queryable, { ctx }: Run, days: string[], titles?: string[]): Promise<Set<string>> {
  const found = await db.$queryRaw<{ title: string; day: string }[]>`
    SELECT p.title, p.day::text FROM deliverables p WHERE ${isVisibleDeliverable('p', ctx)}
      AND p.day = ANY(ARRAY(SELECT jsonb_array_elements_text(${jsonb(days)})::date))
      AND ${ifGiven(titles, (wanted) => sql`p.title IN (SELECT jsonb_array_elements_text(${jsonb(wanted)}))`)}`
  return new Set(found.map(keyOfPlan))
}

import { deliverableSchema, insertDeliverables, type DeliverableInput } from '@/lib/calendar/create-deliverables'
import { mayPlan } from '@/lib/calendar/may-plan'
import { visibleDeliverables } from '@/lib/calendar/list-deliverables'
import { jsonb } from '@/lib/db/sql'
import { dayOf } from '@/lib/time/wall-time'
import { commitChanges, type Change } from './commit-changes'
import { digest, NO_MARK, readMarks, titleKey, writeMarks } from './marks'
import { isPage, stop, type OpenRow, type Run } from './row'

interface Plan extends Change {
  deliverable: DeliverableInput
}

/** Puts on the calendar the rows that match no page, or whose page is not ready. `planned` has this import's so far. */
export async function planRows(run: Run, rows: OpenRow[], planned: Set<string>): Promise<void> {
  const plans = rows.flatMap((row) => (isPage(row) ? [] : (planOf(run, row) ?? [])))
  if (plans.length === 0) return
  const marks = await readMarks(
    run.ctx.db.client,
    plans.map(({ row }) => row.work),
  )
  const present = await findPresent(run, plans)

  const changes = plans.filter(({ row: { work, item } }, index) => {
    work.mark = marks[index]
    if (work.mark || present.has(index) || planned.has(work.key)) {
      Object.assign(item, { outcome: 'unchanged', reason: 'It is on the calendar already.' })
      return false
    }
    if (run.options.plan) planned.add(work.key)
    else item.unlessAsked = 'plan'
    return run.options.plan
  })

  const made = await commitChanges(run, changes, async (tx, taken) => {
    const deliverables = taken.map(({ deliverable }) => deliverable)
    const ids = await insertDeliverables(tx, run.ctx, deliverables)
    await writeMarks(
      tx,
      taken.map(({ row }, index) => ({ ...row.work, mark: { ...NO_MARK, deliverableId: ids[index] ?? null } })),
    )
  })
  for (const { row } of made) row.item.outcome = 'planned'
}

function planOf({ ctx }: Run, row: OpenRow): Plan | undefined {
  const { entry, work, item } = row
  const { intent } = entry
  if (work.document && intent.to !== 'draft') return undefined
  if (!work.document) item.reason = `No page in ${work.collection.name} has this ${entry.path ? 'slug or ' : ''}title.`
  if (!intent.time || !mayPlan(ctx, work.collection.path)) return undefined

  const day = dayOf(intent.time.at, intent.time.timeZone)
  const { data, error } = deliverableSchema.safeParse({ title: item.title ?? entry.path, day })
  if (!data) return void stop(row, 'error', `${error.issues[0]?.path.join()}: ${error.issues[0]?.message}`)
  // A title that recurs, such as a newsletter's, is a plan for each of its days.
  work.key = digest('plan', titleKey(entry.title ?? data.title), day)
  return { row, deliverable: { ...data, documentId: work.document?.id } }
}

/** The places of the plans that someone has made already, by hand or from another file. */
async function findPresent({ ctx }: Run, plans: Plan[]): Promise<Set<number>> {
  const days = [...new Set(plans.map(({ deliverable }) => deliverable.day))]
  const found = await ctx.db.client.$queryRaw<{ title: string; day: string }[]>`
    SELECT p.title, p.day::text FROM ${visibleDeliverables(ctx)}
      AND p.day = ANY(ARRAY(SELECT jsonb_array_elements_text(${jsonb(days)})::date))`
  const keyOf = ({ title, day }: { title: string; day: string }): string => `${day} ${titleKey(title)}`
  const keys = new Set(found.map(keyOf))
  return new Set(plans.flatMap(({ deliverable }, index) => (keys.has(keyOf(deliverable)) ? index : [])))
}

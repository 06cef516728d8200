import { isDeepStrictEqual } from 'node:util'
import { may } from '@/lib/identity/access/permissions'
import { deleteDeliverables } from '@/lib/planning/delete-deliverable'
import { mayPlan } from '@/lib/planning/may-plan'
import { updateDeliverables, type DeliverableChange } from '@/lib/planning/update-deliverable'
import { quoted } from '@/lib/platform/words'
import { dayInWords } from '@/lib/transfer/import/dates/read-date'
import { commitChanges, type Change } from './commit-changes'
import { checkedPlan, keyOfPlan, planRowOf, writePlanMarks, type ImportedPlan, type PlanRow } from './plan-marks'
import type { OpenRow, Run } from './row'

interface Following extends Change {
  plan: ImportedPlan
  /** Both are absent if the plan is to go. */
  from?: PlanRow
  change?: DeliverableChange
  notes: string[]
}

/**
 * Brings the plans that rows made before up to date with them. A plan goes once its row is cancelled or its page is
 * scheduled. What a person changed in one stays, until the row changes the same thing.
 */
export async function followPlans(run: Run, rows: OpenRow[]): Promise<void> {
  const changes = rows.flatMap((row) => (row.work.plan && decideFollowing(run, row, row.work.plan)) ?? [])
  const made = await commitChanges(run, changes, async (tx, taken) => {
    await updateDeliverables(
      tx,
      run.ctx,
      taken.flatMap(({ change, notes }) => (change && notes.length > 0 ? change : [])),
    )
    await deleteDeliverables(
      tx,
      run.ctx,
      taken.flatMap(({ plan, change }) => (change ? [] : plan.id)),
    )
    await writePlanMarks(
      tx,
      taken.flatMap(({ plan, from }) => (from ? { ...plan, from } : [])),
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

function decideFollowing(run: Run, row: OpenRow, plan: ImportedPlan): Following | undefined {
  const { entry, work } = row
  if (!mayPlan(run.ctx, plan.collection)) return undefined
  if ((entry.kind === 'textless' && entry.cancelled) || isOut(run, row)) {
    return { row, plan, notes: ['Its plan leaves the calendar.'] }
  }

  const from = planRowOf(run, row)
  const home = work.elsewhere?.collection ?? work.collection
  if (!from.day || !mayPlan(run.ctx, home.path)) return undefined
  const data = checkedPlan(row, from)
  if (!data) return undefined

  const before = plan.from ?? { ...plan, ...(plan.key === keyOfPlan(from) && { title: from.title, day: from.day }) }
  const change: DeliverableChange = { id: plan.id }
  const notes: string[] = []
  if (from.day !== before.day && from.day !== plan.day) {
    change.day = data.day
    notes.push(`Its plan moves from ${dayInWords(plan.day)}.`)
  }
  if (from.title !== before.title && data.title !== plan.title) {
    change.title = data.title
    notes.push(`Its plan was called ${quoted(plan.title)}.`)
  }
  if (from.documentId && from.documentId !== before.documentId && !plan.documentId) {
    change.documentId = from.documentId
    notes.push('Its plan is linked to its page.')
  } else if (work.elsewhere && !plan.documentId && plan.collection === work.collection.path) {
    change.collection = home.path
    notes.push(`Its plan moves to ${home.name}.`)
  }
  return notes.length > 0 || !isDeepStrictEqual(from, plan.from) ? { row, plan, from, change, notes } : undefined
}

/** Only those who may publish are told of a schedule. */
function isOut({ ctx }: Run, { entry, item, work: { document, collection } }: OpenRow): boolean {
  const isGoing = entry.intent.to !== 'draft' && !item.reason && may(ctx, 'publish', collection)
  return isGoing && Boolean(document?.pending.publish ?? document?.live)
}

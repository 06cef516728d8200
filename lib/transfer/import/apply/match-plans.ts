import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { dayOf } from '@/lib/platform/time/wall-time'
import { titleKey } from './marks'
import { pairOff, type Likeness } from './pair-off'
import { keyOfPlan, planRowOf, readImportedPlans, type ImportedPlan, type PlanRow } from './plan-marks'
import type { OpenRow, Run } from './row'

/** A row of this file, or of an earlier one. */
interface Known extends PlanRow {
  name: string
  exact: string
  /** Stands for the file that it came in. */
  calendar: string
  /** It is the chosen collection's. */
  isHere: boolean
}

type Asking = Known & { open: OpenRow }
type Earlier = Known & { plan: ImportedPlan }

/** Finds the plan that each row of a calendar made before, even if its day or its title has changed since. */
export async function matchPlans(run: Run, rows: OpenRow[], now: Date): Promise<void> {
  const calendarRows = rows.filter(({ entry }) => entry.collectionHints)
  const collection = calendarRows[0]?.work.collection
  const plans = collection ? await readImportedPlans(run) : []
  if (!collection || plans.length === 0) return

  const earlier = plans.map((plan): Earlier => {
    const from = plan.from ?? { ...plan, slug: null, row: 0, file: 0 }
    const isHere = plan.collectionId === collection.id || plan.collection === collection.path
    const exact = plan.from ? keyOfPlan(from) : plan.key
    return { ...from, name: titleKey(from.title), exact, calendar: `${plan.collectionId} ${from.file}`, isHere, plan }
  })
  const byKey = new Map<string, Asking>()
  for (const open of calendarRows) {
    const row = planRowOf(run, open)
    const exact = keyOfPlan(row)
    if (!byKey.has(exact))
      byKey.set(exact, { ...row, name: titleKey(row.title), exact, calendar: '', isHere: true, open })
    await yieldToEventLoop()
  }
  const asking = [...byKey.values()].sort((a, b) => (a.day ?? '~').localeCompare(b.day ?? '~'))

  const ways = likenesses(asking, earlier, dayOf(now, run.ctx.workspace.timeZone))
  for (const [{ open }, { plan }] of pairOff<Known, Asking, Earlier>(asking, earlier, ways)) open.work.plan = plan
}

/** Next month's calendar has a Newsletter too, so a title alone finds a plan only if that came from this calendar. */
function likenesses(asking: Known[], earlier: Known[], today: string): Likeness<Known>[] {
  const [names, earlierNames] = [
    countBy(asking, 'name'),
    countBy(
      earlier.filter(({ isHere }) => isHere),
      'name',
    ),
  ]
  const exacts = countBy(asking, 'exact')
  const sizes = countBy(earlier, 'calendar')
  const unchanged = countBy(
    earlier.filter(({ exact }) => exacts.has(exact)),
    'calendar',
  )
  const named = countBy(
    earlier.filter(({ name }) => names.has(name)),
    'calendar',
  )
  const days = asking.flatMap(({ day }) => day ?? [])
  const [first = '', last = ''] = [days[0], days.at(-1)]

  const isThisCalendar = ({ calendar, file, isHere }: Known, row: Known): boolean =>
    unchanged.has(calendar) ||
    (isHere && (file === row.file || 2 * (named.get(calendar) ?? 0) > (sizes.get(calendar) ?? 0)))
  const isOtherSlug = (plan: Known, row: Known): boolean => Boolean(plan.slug && row.slug && plan.slug !== row.slug)
  // A title that recurs has days that this file no longer covers, and those have not moved.
  const hasMoved = ({ name, day, calendar }: Known, row: Known): boolean =>
    ((names.get(name) ?? 0) <= 1 && (earlierNames.get(name) ?? 0) <= 1) ||
    (day !== null && row.day !== null && ((day >= first && day <= last) || (day >= today && unchanged.has(calendar))))

  return [
    { key: ({ exact }) => exact },
    { key: ({ slug, day }) => (slug ? `${slug} ${day}` : undefined), fits: ({ isHere }) => isHere },
    {
      key: ({ slug }) => slug ?? undefined,
      fits: (plan, row) => (plan.isHere || isThisCalendar(plan, row)) && hasMoved(plan, row),
    },
    {
      key: ({ name }) => name,
      fits: (plan, row) => !isOtherSlug(plan, row) && isThisCalendar(plan, row) && hasMoved(plan, row),
    },
    // A new title, on the same line and day of a calendar whose other rows are as they were.
    {
      key: ({ row, day }) => `${row} ${day}`,
      fits: (plan, row) => !isOtherSlug(plan, row) && unchanged.has(plan.calendar),
    },
  ]
}

function countBy(rows: Known[], key: 'name' | 'exact' | 'calendar'): Map<string, number> {
  const counts = new Map<string, number>()
  for (const row of rows) counts.set(row[key], (counts.get(row[key]) ?? 0) + 1)
  return counts
}

import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { dayOf } from '@/lib/platform/time/wall-time'
import { calendarRowOf, deliverableKeyOf, readImportedDeliverables } from './deliverable-records'
import { titleKey, type CalendarRow, type ImportedDeliverable } from './import-records'
import { pairByRules, type PairingRule } from './pair-by-rules'
import type { ImportRun, OpenRow } from './row'

/** A calendar's row, from this file or an earlier one, with what it is compared by. */
interface Comparable extends CalendarRow {
  name: string
  exact: string
  /** Identifies the file that the row came in. */
  calendar: string
  /** The row belongs to the chosen collection. */
  isHere: boolean
}

type Incoming = Comparable & { open: OpenRow }
type Earlier = Comparable & { deliverable: ImportedDeliverable }

/** Finds the deliverable that each row of a calendar made before, even if its day or its title has changed since. */
export async function matchDeliverables(run: ImportRun, rows: OpenRow[], now: Date): Promise<void> {
  const calendarRows = rows.filter(({ entry }) => entry.collectionHints)
  const collection = calendarRows[0]?.work.collection
  const deliverables = collection ? await readImportedDeliverables(run) : []
  if (!collection || deliverables.length === 0) return

  const earlier = deliverables.map((deliverable): Earlier => {
    const from = deliverable.from ?? { ...deliverable, slug: null, row: 0, file: 0 }
    const isHere = deliverable.collectionId === collection.id || deliverable.collection === collection.path
    const exact = deliverable.from ? deliverableKeyOf(from) : deliverable.key
    return {
      ...from,
      name: titleKey(from.title),
      exact,
      calendar: `${deliverable.collectionId} ${from.file}`,
      isHere,
      deliverable,
    }
  })
  const byKey = new Map<string, Incoming>()
  for (const open of calendarRows) {
    const row = calendarRowOf(run, open)
    const exact = deliverableKeyOf(row)
    if (!byKey.has(exact))
      byKey.set(exact, { ...row, name: titleKey(row.title), exact, calendar: '', isHere: true, open })
    await yieldToEventLoop()
  }
  const incoming = [...byKey.values()].sort((a, b) => (a.day ?? '~').localeCompare(b.day ?? '~'))

  const rules = pairingRules(incoming, earlier, dayOf(now, run.ctx.workspace.timeZone))
  for (const [{ open }, { deliverable }] of pairByRules<Comparable, Incoming, Earlier>(incoming, earlier, rules))
    open.work.deliverable = deliverable
}

/**
 * The rules for pairing, surest first. Next month's calendar has a Newsletter too, so a title alone finds only a
 * deliverable that came from this calendar.
 */
function pairingRules(incoming: Comparable[], earlier: Comparable[], today: string): PairingRule<Comparable>[] {
  const [names, earlierNames] = [
    countBy(incoming, 'name'),
    countBy(
      earlier.filter(({ isHere }) => isHere),
      'name',
    ),
  ]
  const exacts = countBy(incoming, 'exact')
  const sizes = countBy(earlier, 'calendar')
  const unchanged = countBy(
    earlier.filter(({ exact }) => exacts.has(exact)),
    'calendar',
  )
  const named = countBy(
    earlier.filter(({ name }) => names.has(name)),
    'calendar',
  )
  const days = incoming.flatMap(({ day }) => day ?? [])
  const [first = '', last = ''] = [days[0], days.at(-1)]

  const isThisCalendar = ({ calendar, file, isHere }: Comparable, row: Comparable): boolean =>
    unchanged.has(calendar) ||
    (isHere && (file === row.file || 2 * (named.get(calendar) ?? 0) > (sizes.get(calendar) ?? 0)))
  const isOtherSlug = (deliverable: Comparable, row: Comparable): boolean =>
    Boolean(deliverable.slug && row.slug && deliverable.slug !== row.slug)
  // A title that recurs has deliverables on days that this file no longer covers, and those have not moved.
  const hasMoved = ({ name, day, calendar }: Comparable, row: Comparable): boolean =>
    ((names.get(name) ?? 0) <= 1 && (earlierNames.get(name) ?? 0) <= 1) ||
    (day !== null && row.day !== null && ((day >= first && day <= last) || (day >= today && unchanged.has(calendar))))

  return [
    { key: ({ exact }) => exact },
    { key: ({ slug, day }) => (slug ? `${slug} ${day}` : undefined), fits: ({ isHere }) => isHere },
    {
      key: ({ slug }) => slug ?? undefined,
      fits: (deliverable, row) =>
        (deliverable.isHere || isThisCalendar(deliverable, row)) && hasMoved(deliverable, row),
    },
    {
      key: ({ name }) => name,
      fits: (deliverable, row) =>
        !isOtherSlug(deliverable, row) && isThisCalendar(deliverable, row) && hasMoved(deliverable, row),
    },
    // A new title, on the same line and day of a calendar whose other rows are as they were.
    {
      key: ({ row, day }) => `${row} ${day}`,
      fits: (deliverable, row) => !isOtherSlug(deliverable, row) && unchanged.has(deliverable.calendar),
    },
  ]
}

function countBy(rows: Comparable[], key: 'name' | 'exact' | 'calendar'): Map<string, number> {
  const counts = new Map<string, number>()
  for (const row of rows) counts.set(row[key], (counts.get(row[key]) ?? 0) + 1)
  return counts
}

import { plural } from '@/lib/platform/words'
import type { Situation } from '@/lib/publishing/schedules/situation'

/** A change to the live site: a slot or a release while it is pending, and a deployment once it has happened. */
export interface ChangeEntry {
  type: 'slot' | 'release' | 'deployment'
  /** A slot's id is its instant. It has the pages that are in no release. */
  id: string
  at: string
  /** A slot takes the state of the schedule that most needs a person. */
  state: Exclude<Situation, 'unscheduled' | 'building'> | 'live'
  /** This count, like `titles`, covers only the pages that the viewer may see. */
  pageCount: number
  /** How many of the pages are unpublished. */
  removals: number
  /** How many more are takedowns of a page that is not set to be live by then. */
  idle: number
  /** The titles of the first few pages that go live. */
  titles: string[]
  /** The titles of the first few takedowns or, if all are idle, of the idle ones. */
  removedTitles: string[]
  /** The name of a release, or of the one that a deployment carried, if the viewer may know of it. */
  release: string | null
  /** Whether a deployment undoes another, or has been undone. */
  undo?: 'undo' | 'undone' | null
}

export interface DeliverableEntry {
  type: 'deliverable'
  id: string
  /** The start of the deliverable's day in the viewer's zone, so that it sorts first. */
  at: string
  day: string
  title: string
  owner: string | null
  collection: string | null
}

export type CalendarEntry = ChangeEntry | DeliverableEntry

/** The pages of an entry that are published, or those that are unpublished. */
interface EntryPart {
  /** What comes before their titles. Empty for pages that go live. */
  prefix: string
  titles: string[]
  count: number
}

/** What an entry publishes, and then what it unpublishes. Either part may be absent. */
export function entryParts({ type, pageCount, removals, idle, titles, removedTitles }: ChangeEntry): EntryPart[] {
  const down = type === 'deployment' ? 'Removal: ' : removals > 0 ? 'Takedown: ' : 'Takedown (not live): '
  return [
    { prefix: '', titles, count: pageCount - removals - idle },
    { prefix: down, titles: removedTitles, count: removals || idle },
  ].filter(({ count }) => count > 0)
}

/** What a deployment is called in place of Live, if it was undone, is an undo, or only unpublished pages. */
export function pastLabelOf({ type, undo, titles }: ChangeEntry): string | null {
  if (undo === 'undone') return 'Past'
  return type === 'deployment' && (undo || titles.length === 0) ? 'Done' : null
}

const UNDO_PREFIXES = { undo: 'Undo: ', undone: 'Undone: ' }

/** A line for each part: `Spring launch and 2 more`, `Removal: Old offer`, or `Undo: Prices`. A release has one, its name. */
export function entryLines(entry: CalendarEntry, { counted = true } = {}): string[] {
  if (entry.type === 'deliverable') return [entry.title]
  if (entry.release !== null) {
    const size = counted ? ` (${plural(entry.pageCount, 'page')})` : ''
    return [`${entry.undo ? UNDO_PREFIXES[entry.undo] : ''}${entry.release}${size}`]
  }
  return entryParts(entry).map(({ prefix, titles, count }, place) => {
    const undo = place === 0 && entry.undo ? UNDO_PREFIXES[entry.undo] : ''
    return `${undo}${prefix}${titles[0]}${counted && count > 1 ? ` and ${(count - 1).toLocaleString('en')} more` : ''}`
  })
}

export function entryName(entry: CalendarEntry): string {
  return entryLines(entry).join('; ')
}

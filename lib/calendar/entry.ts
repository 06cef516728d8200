import type { Situation } from '@/lib/scheduling/situation'

/** A change to the live site: a slot while it is pending, and a deployment once it has happened. */
export interface DeployEntry {
  type: 'slot' | 'deployment'
  /** A slot's is its instant. */
  id: string
  at: string
  /** For a slot, that of the schedule which most needs a person. */
  state: Exclude<Situation, 'unscheduled' | 'building'> | 'live'
  /** Counts, like `titles`, only the pages that the viewer may see. */
  pageCount: number
  /** How many of those pages come down. */
  removals: number
  /** The first few. A slot that also publishes is named after those pages alone. */
  titles: string[]
}

export interface DeliverableEntry {
  type: 'deliverable'
  id: string
  /** The start of its day in the viewer's zone, so that it sorts first. */
  at: string
  day: string
  title: string
  owner: string | null
  collection: string | null
}

export type CalendarEntry = DeployEntry | DeliverableEntry

/** `Spring launch`, `Spring launch and 2 more`, or `Removal: Old offer`. */
export function nameOf(entry: CalendarEntry, { counted = true } = {}): string {
  if (entry.type === 'deliverable') return entry.title
  const { titles, pageCount, removals } = entry
  return `${removals === pageCount ? `${entry.type === 'slot' ? 'Takedown' : 'Removal'}: ` : ''}${titles[0]}${counted ? othersIn(entry) : ''}`
}

export function othersIn({ pageCount }: DeployEntry): string {
  return pageCount > 1 ? ` and ${(pageCount - 1).toLocaleString('en')} more` : ''
}

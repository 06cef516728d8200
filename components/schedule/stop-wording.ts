import type { TimelineStop } from '@/lib/editing/documents/get-timeline'
import { quoted } from '@/lib/platform/words'

export type NamedStop = Pick<TimelineStop, 'releaseName' | 'kind'>

const OWN_NAMES = { publish: 'the schedule', unpublish: 'the takedown', correct: 'the waiting correction' }

/** A pending stop inside a sentence: `“Spring sale”` or `the schedule`. */
export function nameOfStop({ releaseName, kind }: NamedStop): string {
  return releaseName === null ? OWN_NAMES[kind ?? 'publish'] : quoted(releaseName)
}

export function namesOfStops(stops: NamedStop[]): string {
  return new Intl.ListFormat('en').format(stops.map(nameOfStop))
}

/** What follows for the stops that something has suspended. */
export function untilConfirmed({ length }: NamedStop[]): string {
  return length === 1
    ? 'It will not go out until someone who may publish confirms it.'
    : 'They will not go out until someone who may publish confirms each.'
}

/** A sentence that opens with a subject such as `Saving`. It is empty if nothing is suspended. */
export function suspensionOf(subject: string, stops: NamedStop[]): string {
  if (stops.length === 0) return ''
  const which = stops.length === 1 ? 'it' : 'each'
  return `${subject} will suspend ${namesOfStops(stops)}, until someone who may publish confirms ${which}.`
}

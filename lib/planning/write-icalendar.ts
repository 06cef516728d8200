import ical, { escape, ICalEventStatus, ICalEventTransparency, type ICalEventData } from 'ical-generator'
import type { Context } from '@/lib/identity/access/context'
import { LIMITS } from '@/lib/platform/limits'
import { addDays } from '@/lib/platform/time/days'
import {
  entryName,
  entryParts,
  pastLabelOf,
  type CalendarEntry,
  type ChangeEntry,
  type DeliverableEntry,
} from './calendar-entry'

const REFRESH_SECONDS = 15 * 60

const encoder = new TextEncoder()
/** A line holds 75 bytes, and one that continues another starts with a space. */
const oneLine = new Uint8Array(74)

const STATE_WORDS: Record<ChangeEntry['state'], string> = {
  armed: 'Scheduled',
  needs_reconfirm: 'Needs re-confirmation',
  needs_approval: 'Needs approval',
  overdue: 'Overdue',
  paused: 'Paused',
  live: 'Live',
}

export function writeICalendar(
  { workspace, settings }: Context,
  entries: CalendarEntry[],
  { now, cutShort }: { now: Date; cutShort: boolean },
): string {
  const nearest = cutShort ? ` (nearest ${LIMITS.feedEvents.toLocaleString('en')} entries)` : ''
  const calendar = ical({
    prodId: { company: 'Presstime', product: 'Calendar' },
    // The library escapes an event's text, but not the calendar's name.
    name: escape(printable(workspace.name + nearest), false),
    ttl: REFRESH_SECONDS,
  })
  const frame = calendar.toString()
  const events = entries.map((entry) =>
    calendar.createEvent({
      id: `${entry.type}-${entry.id.replace(/[:.]/g, '')}@${workspace.id}`,
      stamp: now,
      url: `${settings.url}/w/${workspace.slug}/calendar?${entry.type}=${entry.id}`,
      transparency: ICalEventTransparency.TRANSPARENT,
      ...(entry.type === 'deliverable' ? deliverableEvent(entry) : changeEvent(entry)),
    }),
  )
  const lines = events.flatMap((event) => event.toString().split('\r\n').filter(Boolean).map(fold))
  return frame.replace(/END:VCALENDAR$/, (end) => [...lines, end, ''].join('\r\n'))
}

/** Folds a long line. The library's own folding encodes a character at a time, and takes 1.3 s on a full feed. */
function fold(line: string): string {
  const parts: string[] = []
  for (let rest = line; rest !== '';) {
    const { read } = encoder.encodeInto(rest, oneLine)
    parts.push(rest.slice(0, read))
    rest = rest.slice(read)
  }
  return parts.join('\r\n ')
}

function changeEvent(entry: ChangeEntry): ICalEventData {
  const { at, state } = entry
  const lines = entryParts(entry).flatMap(({ prefix, titles, count }) => [
    ...titles.map((title) => printable(prefix + title)),
    ...(count > titles.length ? [`and ${(count - titles.length).toLocaleString('en')} more`] : []),
  ])
  return {
    start: new Date(at),
    summary: printable(`${pastLabelOf(entry) ?? STATE_WORDS[state]}: ${entryName(entry)}`),
    description: lines.join('\n'),
    status: state.startsWith('needs_') || state === 'paused' ? ICalEventStatus.TENTATIVE : ICalEventStatus.CONFIRMED,
  }
}

function deliverableEvent({ day, title, owner }: DeliverableEntry): ICalEventData {
  return {
    allDay: true,
    start: new Date(day),
    end: new Date(addDays(day, 1)),
    summary: printable(`Plan: ${title}`),
    description: printable(`A plan, which publishes nothing.${owner ? ` Owner: ${owner}` : ''}`),
  }
}

/** iCalendar has no way to write a control character, and some readers end a line at Unicode's separators. */
function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ')
}

import type { Schedule } from '@/lib/api/client/index'
import { isSplit, whatWaits } from '@/lib/publishing/schedules/approval-wording'
import { situationOf } from '@/lib/publishing/schedules/situation'
import { connect, type Connection } from './connect'
import { formatLocalInstant, type Outcome } from './outcome'
import { allReleases, releaseLine, situationOfRelease } from './release'

export interface QueueOptions extends Connection {
  all?: true
  collection?: string
  check?: true
}

/** A release is one line, and counts once, whatever its size. */
export async function queue(options: QueueOptions): Promise<Outcome> {
  const { all, collection, check } = options
  const client = await connect(options)
  const items: Schedule[] = []
  for await (const item of client.schedules.list({ state: all ? undefined : 'waiting', collection, limit: 500 })) {
    items.push(item)
  }
  const releases = await allReleases(client, { state: all ? 'dated' : 'waiting', collection })

  const rows = [
    ...releases.map((each) => ({
      at: each.publishAt ?? '',
      situation: situationOfRelease(each),
      line: releaseLine(each),
    })),
    ...items.map((each) => ({ at: each.publishAt, situation: situationOf(each), line: lineOf(each) })),
  ].sort((a, b) => a.at.localeCompare(b.at))
  return {
    json: { items, releases, total: rows.length },
    lines: rows.length > 0 ? rows.map(({ line }) => line) : [all ? 'Nothing is scheduled.' : 'Nothing needs a person.'],
    complete: !check || rows.every(({ situation }) => ['armed', 'building'].includes(situation)),
  }
}

function lineOf(schedule: Schedule): string[] {
  const { documentId, kind, publishAt, title, lastError, editedBy } = schedule
  const editors = editedBy.length > 0 ? `Edited by ${editedBy.map(({ name }) => name).join(', ')}.` : ''
  const waits = isSplit(schedule) && whatWaits(schedule)
  const change = kind === 'publish' ? '' : `(${kind})`
  return [
    situationOf(schedule).padEnd(15),
    documentId,
    formatLocalInstant(publishAt),
    change,
    title,
    lastError ?? (waits || editors),
  ]
}

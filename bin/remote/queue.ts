import type { Schedule } from '@/lib/api/client/index'
import { isSplit, whatWaits } from '@/lib/publishing/schedules/approval-wording'
import { situationOf } from '@/lib/publishing/schedules/situation'
import { connect, type Connection } from './connect'
import { formatLocalInstant, type Outcome } from './outcome'

export interface QueueOptions extends Connection {
  all?: true
  collection?: string
  check?: true
}

export async function queue(options: QueueOptions): Promise<Outcome> {
  const { all, collection, check } = options
  const client = await connect(options)
  const items: Schedule[] = []
  for await (const item of client.schedules.list({ state: all ? undefined : 'waiting', collection, limit: 500 })) {
    items.push(item)
  }
  return {
    json: { items, total: items.length },
    lines: items.length > 0 ? items.map(lineOf) : [all ? 'Nothing is scheduled.' : 'Nothing needs a person.'],
    complete: !check || items.every((item) => ['armed', 'building'].includes(situationOf(item))),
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

import { setTimeout as sleep } from 'node:timers/promises'
import type { Instance } from './instance'
import type { Desk, Newsroom } from './newsroom'
import type { Random } from './random'
import { textOf } from './record'
import { request } from './request'

const BEFORE_SLOT_MS = 150
const AFTER_SLOT_MS = 400

interface List {
  items: { id: string; versionId: string; title: string; body: string }[]
}

export async function readDesk(
  { record }: Newsroom,
  { url }: Instance,
  { workspace, collection }: Desk,
): Promise<void> {
  const { sent, answered, answer } = await request<List>(
    record,
    'GET',
    `${url}/api/v1/content/${workspace}/${collection}`,
  )
  if (!answer) return
  const pages = answer.items.map((item) => ({ documentId: item.id, versionId: item.versionId, text: textOf(item) }))
  record.reads.push({ sent, answered, collection, pages })
}

/** Polls one instance: any collection at leisure, and faster those whose slot is at hand. */
export async function keepReading(
  room: Newsroom,
  instance: Instance,
  random: Random,
  over: AbortSignal,
): Promise<void> {
  while (!over.aborted) {
    const now = Date.now()
    const near = room.desks.filter(({ slot }) => now > slot - BEFORE_SLOT_MS && now < slot + AFTER_SLOT_MS)
    await readDesk(room, instance, random.pick(near.length > 0 ? near : room.desks))
    await sleep(near.length > 0 ? 30 : 120)
  }
}

import { setTimeout as sleep } from 'node:timers/promises'
import type { Instance } from './instance'
import type { Random } from './random'
import { textOf } from './record'
import { request, type Held } from './request'
import type { SoakCollection, SoakSetup } from './set-up'

const BEFORE_SLOT_MS = 150
const AFTER_SLOT_MS = 400

interface List {
  items: { id: string; versionId: string; title: string; body: string }[]
}

/** Each collection's last list from any instance, as a CDN in front of them all would hold it. */
const held = new Map<string, Held<List>>()

export async function readCollection(
  { record }: SoakSetup,
  { url }: Instance,
  { workspace, collection }: SoakCollection,
): Promise<void> {
  const address = `${url}/api/v1/content/${workspace}/${collection}`
  const reply = await request<List>(record, 'GET', address, undefined, held.get(collection))
  if (reply.outcome !== 'done') return
  const { sent, answered, answer, etag } = reply
  held.set(collection, { etag, answer })
  const pages = answer.items.map((item) => ({ documentId: item.id, versionId: item.versionId, text: textOf(item) }))
  record.reads.push({ sent, answered, collection, pages })
}

/** Polls one instance: any collection at leisure, and faster those whose slot is at hand. */
export async function keepReading(
  setup: SoakSetup,
  instance: Instance,
  random: Random,
  timeUp: AbortSignal,
): Promise<void> {
  while (!timeUp.aborted) {
    const now = Date.now()
    const all = [...setup.collections, setup.launches]
    const near = all.filter(({ slot }) => now > slot - BEFORE_SLOT_MS && now < slot + AFTER_SLOT_MS)
    await readCollection(setup, instance, random.pick(near.length > 0 ? near : all))
    await sleep(near.length > 0 ? 30 : 120)
  }
}

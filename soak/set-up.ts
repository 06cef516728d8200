import { Webhook, WebhookVerificationError } from 'standardwebhooks'
import { startReceiver, type Received, type Receiver } from '@/test/receiver'
import type { Instance } from './instance'
import { LAUNCHES, textOf, type Observations, type Page } from './record'
import { requestOrThrow } from './request'

/** The pages in each collection of each workspace. A collection has one editor, who schedules all of it at once. */
const SIZES = { daily: [24, 8, 1, 1, 1], weekly: [12, 1, 1] }

const LAUNCHED = { workspace: 'daily', pages: 4 }

export interface SoakCollection {
  workspace: string
  collection: string
  pages: Page[]
  /** The slot that its editor last named, around which readers look harder. */
  slot: number
}

export interface SoakSetup {
  record: Observations
  instances: Instance[]
  collections: SoakCollection[]
  launches: SoakCollection
  receiver: Receiver
  /** The API's path to each webhook. */
  webhooks: string[]
}

/** Makes the workspaces, their webhooks and their first drafts, through the API. */
export async function setUpSoak(record: Observations, instances: Instance[]): Promise<SoakSetup> {
  const post = <Answer>(path: string, input: object): Promise<Answer> =>
    requestOrThrow(record, 'POST', `${instances[0]!.url}/api/v1/workspaces${path}`, input)
  const secrets = new Map<string, string>()
  const setup = { record, instances, collections: [] as SoakCollection[], webhooks: [] as string[] }
  const receiver = await listen(record, secrets)

  async function fill(workspace: string, collection: string, size: number): Promise<SoakCollection> {
    await post(`/${workspace}/collections`, { path: collection, name: collection })
    const en = { title: 'First draft', body: 'Nobody schedules this.' }
    const documents = Array.from({ length: size }, (_, page) => ({ collection, path: `p${page}`, locales: { en } }))
    const { items } = await post<{ items: { id: string; versionId: string }[] }>(`/${workspace}/documents/batch`, {
      documents,
    })
    const pages = items.map(({ id, versionId }) => ({ documentId: id, versionId, text: textOf(en) }))
    return { workspace, collection, pages, slot: 0 }
  }

  for (const [workspace, sizes] of Object.entries(SIZES)) {
    await post('', { slug: workspace, name: workspace })
    const hook = await post<{ id: string; secret: string }>(`/${workspace}/webhooks`, { url: receiver.url })
    secrets.set(workspace, hook.secret)
    setup.webhooks.push(`/api/v1/workspaces/${workspace}/webhooks/${hook.id}`)

    for (const [index, size] of sizes.entries()) {
      const filled = await fill(workspace, `${workspace}-${index}`, size)
      setup.collections.push(filled)
      record.collections[filled.collection] = filled.pages.map(({ documentId }) => documentId)
    }
  }
  return { ...setup, receiver, launches: await fill(LAUNCHED.workspace, LAUNCHES, LAUNCHED.pages) }
}

async function listen({ deliveries }: Observations, secrets: Map<string, string>): Promise<Receiver> {
  const receiver = await startReceiver()
  receiver.answer = (received) => {
    receiver.requests.length = 0
    const { id, type, timestamp, data } = received
    const field = (name: string): string | null => (typeof data[name] === 'string' ? data[name] : null)
    deliveries.push({
      id,
      arrived: Date.now(),
      verified: isSigned(received, secrets.get(data.workspace)),
      workspace: data.workspace,
      action: type,
      at: Date.parse(timestamp),
      documentId: field('documentId'),
      versionId: field('versionId'),
      deploymentId: field('deploymentId'),
    })
    return 204
  }
  return receiver
}

function isSigned({ body, headers }: Received, secret: string | undefined): boolean {
  if (!secret) return false
  try {
    new Webhook(secret).verify(body, headers)
    return true
  } catch (error) {
    if (error instanceof WebhookVerificationError) return false
    throw error
  }
}

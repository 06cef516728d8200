import { waitUntil } from '@/bin/launcher/wait-until'
import type { CreateWebhookInput } from '@/lib/events/webhooks/create-webhook'
import { startReceiver } from '@/test/receiver'

const PATIENCE_MS = 60_000

/** When each workspace's latest `deployment.live` arrived, by slug. */
const announced = new Map<string, number>()

const receiver = await startReceiver()
receiver.answer = ({ type, data }) => {
  receiver.requests.length = 0
  if (type === 'deployment.live') announced.set(data.workspace, Date.now())
  return 204
}

/** Every workspace that is measured has this webhook, which hears of each page that goes live. */
export const WEBHOOK: CreateWebhookInput = { url: receiver.url, events: ['document.published', 'deployment.live'] }

/** How many milliseconds after its slot a cohort's `deployment.live` reached the receiver. */
export async function announcedAfter(workspace: string, slot: number): Promise<number> {
  const hasCome = (): Promise<boolean> => Promise.resolve((announced.get(workspace) ?? 0) >= slot)
  if (!(await waitUntil(hasCome, PATIENCE_MS, new AbortController().signal))) throw new Error('The webhook never came.')
  return (announced.get(workspace) ?? NaN) - slot
}

import type { Settings } from '@/lib/platform/config/settings'
import type { Format } from './events'
import { payloadOf, type Event } from './read-events'
import { slackMessage } from './slack-message'

export function writeBody({ url }: Settings, format: Format, event: Event, more: number): string {
  return JSON.stringify(format === 'slack' ? slackMessage(event, more, url) : payloadOf(event))
}

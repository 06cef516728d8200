import { AUDIT_ACTIONS, type AuditAction } from '@/lib/identity/audit/actions'

export type WebhookEvent = Exclude<AuditAction, 'webhook.tested'>

/** The events that a webhook may ask for. `webhook.tested` goes only to the webhook that is tested, whatever it asked for. */
export const WEBHOOK_EVENTS = AUDIT_ACTIONS.filter((action) => action !== 'webhook.tested')

export const FORMATS = ['standard', 'slack'] as const

export type Format = (typeof FORMATS)[number]

/** Each format's default events, where null is all of them. A Slack channel gets only what people want to know. */
export const DEFAULT_EVENTS: Record<Format, WebhookEvent[] | null> = {
  standard: null,
  slack: [
    'schedule.suspended',
    'schedule.cancelled',
    'release.suspended',
    'release.cancelled',
    'deployment.live',
    'deployment.failed',
    'workspace.paused',
    'workspace.resumed',
  ],
}

/** A webhook's default format. Slack refuses any body but its own, so its address settles the format. */
export function formatFor(url: string): Format {
  return url.trim().startsWith('https://hooks.slack.com/services/') ? 'slack' : 'standard'
}

import { AUDIT_ACTIONS, type AuditAction } from '@/lib/identity/audit/actions'

export type WebhookEvent = Exclude<AuditAction, 'webhook.tested'>

/** What a webhook may ask for. A test goes to the webhook that is tested, whatever it asked for, and to no other. */
export const WEBHOOK_EVENTS = AUDIT_ACTIONS.filter((action) => action !== 'webhook.tested')

export const FORMATS = ['standard', 'slack'] as const

export type Format = (typeof FORMATS)[number]

/** Null is every event. A channel gets what people would want to be told. */
export const DEFAULT_EVENTS: Record<Format, WebhookEvent[] | null> = {
  standard: null,
  slack: [
    'schedule.suspended',
    'schedule.cancelled',
    'deployment.live',
    'deployment.failed',
    'workspace.paused',
    'workspace.resumed',
  ],
}

/** Slack refuses any other body, so its address need not be told its format. */
export function formatFor(url: string): Format {
  return url.trim().startsWith('https://hooks.slack.com/services/') ? 'slack' : 'standard'
}

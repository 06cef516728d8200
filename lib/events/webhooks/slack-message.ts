import { plainText } from '@/lib/identity/audit/sentence-parts'
import { auditSentence } from '@/lib/identity/audit/sentences'
import type { EventDetails, EventPage } from './read-events'

/** Slack refuses a text object that is longer. */
const TEXT_LENGTH = 3_000
const PAGES_NAMED = 5

const CHANGES: Record<EventPage['change'], string> = { added: 'New', updated: 'Updated', removed: 'Taken down' }

/**
 * An event in the audit log's words, for Slack's incoming webhooks. `more` counts further events of its kind. Whatever
 * people wrote is sent as plain text, so a title cannot format the message, link or mention anyone.
 */
export function slackMessage(event: EventDetails, more: number, appUrl: string): object {
  const { parts, note } = auditSentence(event, event.workspace.timeZone)
  const others = more > 0 ? `, and did the same for ${count(more)} more` : ''
  const lines = [`${plainText(parts)}${others}.`, plainText(note), ...pageLines(event)]
  const text = cut(escape(lines.filter(Boolean).join('\n')))
  const link = `<${escape(`${appUrl}/w/${event.workspace.slug}/${screenOf(event, more)}`)}|Open in Presstime>`
  return {
    text,
    mrkdwn: false,
    blocks: [
      { type: 'section', text: { type: 'plain_text', text, emoji: false } },
      { type: 'context', elements: [{ type: 'mrkdwn', text: link, verbatim: true }] },
    ],
  }
}

function pageLines({ action, deployment, releaseName }: EventDetails): string[] {
  if (!deployment) return []
  const lines = deployment.pages.slice(0, PAGES_NAMED).map(({ change, title }) => `${CHANGES[change]}: “${title}”`)
  const rest = deployment.pageCount - lines.length
  const release = releaseName && action === 'deployment.live' ? [`Release: “${releaseName}”`] : []
  return [...release, ...lines, ...(rest > 0 ? [`And ${count(rest)} more.`] : [])]
}

function screenOf({ action, documentId, documentExists, releaseName, details }: EventDetails, more: number): string {
  if (action.startsWith('release.') && releaseName) {
    // One message stands for many items of a release, or for any other event of several releases.
    return more === 0 || action.startsWith('release.item_') ? `releases/${String(details.releaseId)}` : 'releases'
  }
  if (action.startsWith('deployment.')) return 'deployments'
  if (action.startsWith('webhook.')) return 'settings/webhooks'
  return documentExists && more === 0 ? `documents/${documentId}` : `audit?action=${action}`
}

function count(value: number): string {
  return value.toLocaleString('en')
}

/** The three characters that Slack gives a meaning in any text. It decodes no other entity. */
function escape(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
}

/** Cuts a text to Slack's limit, but never through an entity or a surrogate pair. */
function cut(text: string): string {
  return text.length <= TEXT_LENGTH ? text : `${text.slice(0, TEXT_LENGTH - 1).replace(/&\w*$|\p{Cs}$/u, '')}…`
}

import { expect } from 'vitest'

interface Row {
  action: string
  actorId: string
  documentId: string | null
  details: Record<string, unknown>
}

/** Of one pending change: who first asked for its version, who last chose its time, and who else accepted each. */
interface Request {
  versionId: unknown
  text: { asker: string; accepted: boolean }
  time: { asker: string; accepted: boolean }
}

const ASKS = ['schedule.created', 'schedule.rescheduled', 'schedule.confirmed']

/**
 * Reads the audit log alone, and so holds even if the product and the model share a mistake: while the rule is on, a
 * person other than its asker has accepted each version that goes live, each timed takedown, and the time of each.
 * Gives how many changes went out with such an approval.
 */
export function checkSecondPerson(log: Row[], personOf: (actorId: string) => string): number {
  const requests = new Map<string, Request>()
  let [isWanted, approved] = [false, 0]

  for (const { action, actorId, documentId, details } of log) {
    const [person, key] = [personOf(actorId), `${documentId} ${details.kind}`]
    const request = requests.get(key)
    const asking = () => ({ asker: person, accepted: false })

    if (action === 'collection.updated') isWanted = details.requireSecondApprover === true
    else if (action === 'schedule.cancelled') requests.delete(key)
    else if (action === 'schedule.confirmed' && 'requestedBy' in details) {
      for (const part of [request!.text, request!.time]) part.accepted ||= person !== part.asker
    } else if (ASKS.includes(action)) {
      const isSame = request && action !== 'schedule.created' && request.versionId === details.versionId
      requests.set(key, { versionId: details.versionId, text: isSame ? request.text : asking(), time: asking() })
    } else if (action === 'document.published' || (action === 'document.unpublished' && 'scheduledBy' in details)) {
      const [kinds, versionId] =
        action === 'document.published' ? [['correct', 'publish'], details.versionId] : [['unpublish', 'correct']]
      const carriedOut = kinds
        .map((kind) => `${documentId} ${kind}`)
        .find((each) => requests.has(each) && requests.get(each)!.versionId === versionId)
      if (isWanted) {
        expect(requests.get(carriedOut ?? ''), 'Someone other than its asker accepted all that went out').toMatchObject(
          {
            text: { accepted: true },
            time: { accepted: true },
          },
        )
        approved += 1
      }
      if ('scheduledBy' in details) requests.delete(carriedOut ?? '')
    }
  }
  return approved
}
